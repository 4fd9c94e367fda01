"""Makes shader modules whose loops are as they were written.

wgpu puts a 64-bit counter into every loop, which keeps a driver from unrolling it. The engines add none. Its Python
side has no switch for that, so the native call is made here. Bounds are still checked.
"""

import wgpu


def shader_module(device: wgpu.GPUDevice, wgsl: str) -> wgpu.GPUShaderModule:
    from wgpu.backends.wgpu_native._api import GPUShaderModule, ffi, lib, libf

    text = ffi.from_buffer(wgsl.encode())
    source = ffi.new(
        "WGPUShaderSourceWGSL *",
        {"chain": {"sType": lib.WGPUSType_ShaderSourceWGSL}, "code": {"data": text, "length": len(text)}},
    )
    described = ffi.new("WGPUShaderModuleDescriptor *", {"nextInChain": ffi.addressof(source, "chain")})
    made = libf.wgpuDeviceCreateShaderModuleTrusted(
        device._internal, described, lib.WGPUShaderRuntimeChecks_BoundsChecks
    )
    return GPUShaderModule("", made, device)

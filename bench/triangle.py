"""The baseline for start-up: a bare wgpu script that draws a triangle into a PNG."""

import wgpu
from PIL import Image

CODE = """
@vertex fn place(@builtin(vertex_index) n: u32) -> @builtin(position) vec4f {
    return vec4f(f32(n) - 1, f32(n & 1) * 2 - 1, 0, 1);
}
@fragment fn paint() -> @location(0) vec4f { return vec4f(1, 0.5, 0, 1); }
"""

device = wgpu.gpu.request_adapter_sync(power_preference="high-performance").request_device_sync()
module = device.create_shader_module(code=CODE)
pipeline = device.create_render_pipeline(
    layout="auto", vertex={"module": module}, fragment={"module": module, "targets": [{"format": "rgba8unorm"}]}
)
target = device.create_texture(size=(512, 512, 1), format="rgba8unorm", usage="RENDER_ATTACHMENT|COPY_SRC")
encoder = device.create_command_encoder()
drawing = encoder.begin_render_pass(
    color_attachments=[{"view": target.create_view(), "load_op": "clear", "store_op": "store"}]
)
drawing.set_pipeline(pipeline)
drawing.draw(3)
drawing.end()
device.queue.submit([encoder.finish()])
pixels = device.queue.read_texture({"texture": target}, {"bytes_per_row": 2048}, (512, 512, 1))
Image.frombytes("RGBA", (512, 512), bytes(pixels)).save("triangle.png")

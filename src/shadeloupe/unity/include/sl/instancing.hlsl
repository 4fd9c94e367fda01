// Every object is drawn by itself, for one eye. So instanced properties are plain uniforms.
#pragma once

#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(Type, name) Type name;
#define SL_SECOND(first, second, ...) second
// The old form names no buffer.
#define UNITY_ACCESS_INSTANCED_PROP(...) SL_SECOND(__VA_ARGS__, __VA_ARGS__, 0)

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_GET_INSTANCE_ID(input) 0
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)

#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UnityStereoTransformScreenSpaceTex(at) (at)
#define UnityStereoClamp(at, bounds) (at)

// See-through fragments are kept in a list for each pixel, which layers.frag lays over the picture in order. One that
// finds no room is blended at once. Either way the result is `added` plus `passed` times what lies behind.

layout(binding = 0, r32ui) uniform uimage2D last_layers; // a number from 1, or 0
layout(std430, binding = 4) buffer Layers {
    uint layer_count, most_layers;
    uvec4 layers[]; // depth, light, what passes, and the one before
};

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

// Nine bits for each colour, and a shared exponent.
uint pack_light(vec3 light)
{
    light = clamp(light, 0.0, 6e4);
    float exponent = ceil(log2(max(max(light.r, light.g), max(light.b, 1e-4))));
    uvec3 bits = uvec3(min(light * exp2(-exponent), 1.0) * 511.0 + 0.5);
    return bits.r | bits.g << 9 | bits.b << 18 | uint(exponent + 15.0) << 27;
}

vec3 unpack_light(uint bits)
{
    return vec3(ivec3(uvec3(bits) >> uvec3(0, 9, 18) & 511u)) / 511.0 * exp2(float(int(bits >> 27) - 15));
}

#ifndef LAYS
layout(early_fragment_tests) in;

void add_layer(vec3 position, vec3 own, vec3 through, float covered)
{
    // What is under water fades as the ground does there.
    float wet = clamp((water_color.w - min(position.z, 0.0)) / (abs(position.z) + 1e-3), 0.0, 1.0);
    float seen = has_backdrop > 0.0 && water_color.w + eye_height > 0.5 ? exp(-0.008 * wet * length(position)) : 1.0;
    own = mix(own, haze_color(normalize(position)) * (1.0 - through), haze_at(position)) * seen;
    through = mix(vec3(1.0), through, seen);
    uint number = most_layers == 0u ? 0u : atomicAdd(layer_count, 1u);
    bool is_kept = number < most_layers;
    if (is_kept)
        layers[number] = uvec4(floatBitsToUint(gl_FragCoord.z), pack_light(own), pack_light(through),
                               imageAtomicExchange(last_layers, ivec2(gl_FragCoord.xy), number + 1u));
    added = is_kept ? vec4(0.0) : vec4(own, covered);
    passed = vec4(is_kept ? vec3(1.0) : through, 1.0);
}
#endif

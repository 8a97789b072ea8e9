// Pulls one corner out of a packed quad.

layout(location = 0) uniform mat4 projection;
layout(location = 1) uniform float seam; // how far a quad grows: in units, at distance 1 unless parallel

layout(location = 0) in vec4 origin_and_scale;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec4 fade_ghost_and_tint; // as in a MeshFrame of src/render/quad_draws.c

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 position_and_u;
layout(location = 1) out vec4 normal_and_v;
layout(location = 2) out vec4 edges; // distances to the bevelled ones
layout(location = 3) flat out vec4 color_and_finish;
#ifdef FADES
layout(location = 4) flat out float fade;
#endif
#endif

void main()
{
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    int corner = gl_VertexID & 3;
    uint style = style_of(quad);
    vec3 local = place_of(quad);

#if defined(PART)
    PartCorner part = part_corner(quad, gl_VertexID >> 2, corner);
    local = part.position;
    vec3 normal = part.normal, outward = part.outward - normal * dot(normal, part.outward);
    vec2 pattern = part.pattern / float(style >> 2);
    vec4 distances = vec4(0.0);
    float shade = 1.0;
    style = 0u;
#elif defined(MODEL)
    int texel = model_texel_of(quad, corner);
    uvec4 place = texelFetch(corners, texel);
    mat3 turn = turn_of(style & 31u);
    local += turn * uintBitsToFloat(place.xyz);
    vec3 normal = turn * unpackSnorm4x8(place.w).xyz;
    vec3 outward = turn * (vec3(ivec3(place.www >> uvec3(24, 26, 28) & 3u)) - 1.0);
    outward -= normal * dot(normal, outward);
#ifndef DEPTH_ONLY
    vec4 layout_data = uintBitsToFloat(texelFetch(corners, texel + 1));
    ivec4 edge = (ivec4(0, 1, 2, 3) - corner) & 3;
    vec4 distances = vec4(equal(edge, ivec4(1))) * layout_data.x + vec4(equal(edge, ivec4(2))) * layout_data.y;
    vec2 pattern = layout_data.zw;
    float shade = float(int(quad.z >> 8 & 0xffu)) / 255.0;
#endif
#else
    vec3 normal = direction_of(style & 7u);
    vec3 along_u = abs(normal).zxy, along_v = abs(normal).yzx;
    vec2 size = box_size_of(quad);
    vec2 far_end = vec2((corner + 1) >> 1 & 1, corner >> 1);
    far_end = (style & 1u) == 0u ? far_end : far_end.yx; // keeps the winding on the negative sides
    vec2 pattern = far_end * size;
    local += along_u * pattern.x + along_v * pattern.y;
    vec3 outward = along_u * (far_end.x * 2.0 - 1.0) + along_v * (far_end.y * 2.0 - 1.0);
    vec4 distances = vec4(pattern, size - pattern).xzyw;
    float shade = 1.0;
#endif

    vec3 position = origin_and_scale.xyz + rotate(rotation, local * origin_and_scale.w);
    position += rotate(rotation, outward) * (seam * abs((projection * vec4(position, 1.0)).w));
    gl_Position = projection * vec4(position, 1.0);

#ifndef DEPTH_ONLY
    position_and_u = vec4(position, pattern.x);
    normal_and_v = vec4(rotate(rotation, normal), pattern.y);
    edges = mix(vec4(1000.0), distances, notEqual(uvec4(style) >> uvec4(7, 8, 9, 10) & 1u, uvec4(0)));
    vec3 root = unpackUnorm4x8(quad.w).rgb;
    uint finish = fade_ghost_and_tint.y > 0.0 ? GHOST : quad.w >> 24 & 127u;
    uint tint = uint(fade_ghost_and_tint.z);
    root = tint == 0u ? root : unpackUnorm4x8(tint).rgb;
    color_and_finish = vec4(root * root * shade, int(finish | (style >> 5 & 3u) << 7));
#ifdef PART
    color_and_finish.a = float(finish | (quad.y & 127u) << 9); // its skin
#endif
#ifdef FADES
    fade = fade_ghost_and_tint.x;
#endif
#endif
}

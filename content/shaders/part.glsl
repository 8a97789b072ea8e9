// A corner of a part's face: src/render/part_quad.h has the layout, and part_quad.c the same in C.

const uint PART_OWN = 0u, PART_BENT = 2u;

struct PartCorner {
    vec3 position, normal, outward;
    vec2 pattern; // in units
};

PartCorner corner_of_texel(uvec4 texel)
{
    return PartCorner(uintBitsToFloat(texel.xyz), unpackSnorm4x8(texel.w).xyz,
                      vec3(ivec3(texel.www >> uvec3(24, 26, 28) & 3u)) - 1.0, vec2(0.0));
}

// `morph` is a radius, a thickness, a width and a sweep. `band` has the height of the face's middle in x, and the way
// across it in zw.
PartCorner bend_corner(PartCorner corner, vec4 morph, vec4 band)
{
    vec3 at = corner.position;
    vec2 radial = vec2(cos(at.x * morph.w), sin(at.x * morph.w)), section = at.yz * morph.yz, way = band.zw * morph.yz;
    vec3 position = vec3(radial * (morph.x + section.x), section.y);
    vec3 normal = vec3(radial * corner.normal.y / morph.y + vec2(-radial.y, radial.x) * corner.normal.x, corner.normal.z / morph.z);
    vec2 unrolled = vec2(at.x * morph.w * (morph.x + band.x * morph.y), dot(section, way) / max(length(way), 1e-9));
    return PartCorner(position, normal, vec3(0.0), way == vec2(0.0) ? section : way.y == 0.0 ? position.xy : unrolled);
}

// `index` is the quad's own texel.
PartCorner part_corner(uvec4 quad, int index, int which)
{
    int record = index + int(quad.x);
    uint way = style_of(quad) & 3u;
    if (way == PART_OWN) {
        PartCorner corner = corner_of_texel(texelFetch(quads, record + which));
        uint pattern = texelFetch(quads, record + 4)[which];
        corner.pattern = vec2(ivec2(pattern & 0xffffu, pattern >> 16)) / 8.0;
        return corner;
    }
    int texel = model_texel_of(quad, which);
    PartCorner corner = corner_of_texel(texelFetch(corners, texel));
    vec4 layout_data = uintBitsToFloat(texelFetch(corners, texel + 1));
    corner.pattern = layout_data.zw;
    if (way == PART_BENT)
        corner = bend_corner(corner, uintBitsToFloat(texelFetch(quads, record + 3)), layout_data);
    vec4 x = uintBitsToFloat(texelFetch(quads, record)), y = uintBitsToFloat(texelFetch(quads, record + 1)),
         z = uintBitsToFloat(texelFetch(quads, record + 2));
    mat3 axes = mat3(x.xyz, y.xyz, z.xyz);
    vec3 squares = vec3(dot(x.xyz, x.xyz), dot(y.xyz, y.xyz), dot(z.xyz, z.xyz));
    return PartCorner(axes * corner.position + vec3(x.w, y.w, z.w), normalize(axes * (corner.normal / squares)),
                      axes * (corner.outward * inversesqrt(squares)), corner.pattern * sqrt(squares.z));
}

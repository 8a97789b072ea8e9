// Writes the indices of the quads that a round draws. src/render/occlusion.h describes the two rounds.
// A work group has one run, and each of its lanes up to 32 of the run's quads, as the bits of a mask.

layout(local_size_x = 8) in;

struct Command {
    uint index_count, instance_count, first_index, base_vertex, base_instance;
};

struct Draw { // a SievedDraw of src/render/occlusion.c
    Command rounds[2];
    uint quad_count;
    float least[3], most[3];
    uint drawn_first[8]; // each lane's mask in the first round
};

layout(std430, binding = 0) buffer Draws { Draw draws[]; };
layout(std430, binding = 1) readonly buffer Frames { vec4 frames[]; };
layout(std430, binding = 2) writeonly buffer Indices { uint index_pairs[]; };
layout(std430, binding = 3) buffer Memory {
    uint quads_drawn;
    uint seen_last[]; // masks, by a hash of the run; a collision only costs time
};

layout(binding = 0) uniform sampler2D pyramid;

layout(location = 0) uniform mat4 projection;
layout(location = 1) uniform uvec2 range; // of the draws: the first, and the count
layout(location = 2) uniform int levels;  // of the pyramid

const int MEMORY_BITS = 18;

// From a mesh's frame to pixels, with depth in z, before the division by w.
mat4 to_screen;

// A box around some points on the screen.
struct Extent {
    vec3 low, high;
    float nearness; // z - w: from zero up, a point is behind the near plane, and the box means nothing
};

const Extent NO_EXTENT = Extent(vec3(1e30), vec3(-1e30), -1e30);

Extent widen(Extent extent, vec4 point)
{
    vec3 divided = point.xyz * (1.0 / point.w);
    return Extent(min(extent.low, divided), max(extent.high, divided), max(extent.nearness, point.z - point.w));
}

// False if it holds no pixel's centre, or lies behind all that is drawn there. Reads up to `taps` texels each way.
bool may_show(Extent extent, const int taps)
{
    const float MARGIN = 0.05; // pixels: more than quads grow, and rasterisers round
    vec2 first = max(ceil(extent.low.xy - 0.5 - MARGIN), 0.0), last = min(floor(extent.high.xy - 0.5 + MARGIN), pixels - 1.0);
    bool holds_pixel = first.x <= last.x && first.y <= last.y;
    ivec2 from = ivec2(min(first, pixels - 1.0)), to = ivec2(max(last, 0.0));

    int shift = max(findMSB(max(max(to.x - from.x, to.y - from.y) / (taps - 1), 1)) + 1, 1);
    shift = min(shift, levels);
    float farthest = 1.0;
    for (int i = 0; i < taps * taps; i++)
        farthest = min(farthest, texelFetch(pyramid, min((from >> shift) + ivec2(i % taps, i / taps), to >> shift), shift - 1).r);
    return extent.nearness >= 0.0 || (holds_pixel && extent.high.z * 1.00002 >= farthest);
}

Extent extent_of_run(uint index)
{
    vec3 least = vec3(draws[index].least[0], draws[index].least[1], draws[index].least[2]);
    vec3 most = vec3(draws[index].most[0], draws[index].most[1], draws[index].most[2]);
    Extent extent = NO_EXTENT;
    for (int corner = 0; corner < 8; corner++)
        extent = widen(extent, to_screen * vec4(mix(least, most, bvec3(ivec3(corner) & ivec3(1, 2, 4))), 1.0));
    return extent;
}

Extent extent_of_quad(int texel)
{
    uvec4 quad = texelFetch(quads, texel);
    vec4 place = to_screen * vec4(place_of(quad), 1.0);
    Extent extent = NO_EXTENT;
#if defined(PART)
    for (int corner = 0; corner < 4; corner++)
        extent = widen(extent, to_screen * vec4(part_corner(quad, texel, corner).position, 1.0));
#elif defined(MODEL)
    mat3x4 turn = mat3x4(to_screen) * turn_of(style_of(quad) & 31u);
    for (int corner = 0; corner < 4; corner++)
        extent = widen(extent, place + turn * uintBitsToFloat(texelFetch(corners, model_texel_of(quad, corner)).xyz));
#else
    vec3 axis = abs(direction_of(style_of(quad) & 7u));
    vec4 u = mat3x4(to_screen) * axis.zxy * box_size_of(quad).x, v = mat3x4(to_screen) * axis.yzx * box_size_of(quad).y;
    extent = widen(widen(widen(widen(extent, place), place + u), place + v), place + u + v);
#endif
    return extent;
}

uint quads_that_show(uint index, uint first, uint count)
{
    uint frame = draws[index].rounds[0].base_instance * 3u;
    vec4 origin_and_scale = frames[frame], rotation = frames[frame + 1u];
    mat3 axes = mat3(rotate(rotation, vec3(1, 0, 0)), rotate(rotation, vec3(0, 1, 0)), rotate(rotation, vec3(0, 0, 1)));
    to_screen = mat4(axes * origin_and_scale.w);
    to_screen[3].xyz = origin_and_scale.xyz;
    vec2 middle = pixels * 0.5;
    to_screen = mat4(middle.x, 0, 0, 0, 0, middle.y, 0, 0, 0, 0, 1, 0, middle, 0, 1) * (projection * to_screen);

    uint mask = 0u, tested = may_show(extent_of_run(index), 3) ? count : 0u;
    int texel = int(draws[index].rounds[0].base_vertex / 4u + first);
    uint i = 0u;
    do {
        mask |= uint(may_show(extent_of_quad(texel + int(i)), 2)) << i;
    } while (++i < tested);
    return tested == 0u ? 0u : mask;
}

void main()
{
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, lane = gl_LocalInvocationID.x;
    if (group >= range.y)
        return;
    uint index = range.x + group, total = draws[index].quad_count, share = (total + 7u) / 8u;
    uint first = min(lane * share, total), count = min(share, total - first);
    uint identity = uint(frames[draws[index].rounds[0].base_instance * 3u + 2u].w);
    uint slot = ((draws[index].rounds[0].base_vertex + identity * 0x85ebca77u) * 0x9e3779b1u >> 32 - MEMORY_BITS) * 8u + lane;
    uint start = draws[index].rounds[0].first_index;

#ifdef SECOND_ROUND
    const int ROUND = 1;
    uint mask = quads_that_show(index, first, count);
    seen_last[slot] = mask;
    mask &= ~draws[index].drawn_first[lane];
    start += draws[index].rounds[0].index_count;
    draws[index].rounds[1].first_index = start;
#else
    const int ROUND = 0;
    uint mask = count == 0u ? 0u : seen_last[slot] & ~0u >> 32u - count;
    draws[index].drawn_first[lane] = mask;
#endif

    if (mask == 0u)
        return;
    uint drawn = uint(bitCount(mask));
    uint at = (start + atomicAdd(draws[index].rounds[ROUND].index_count, drawn * 6u)) / 2u;
    atomicAdd(quads_drawn, drawn);
    for (; mask != 0u; mask &= mask - 1u, at += 3u) {
        uint pair = (first + uint(findLSB(mask))) * 4u * 0x10001u; // two 16-bit indices of the quad's first corner
        index_pairs[at] = pair + 0x10000u;
        index_pairs[at + 1u] = pair + 0x00002u;
        index_pairs[at + 2u] = pair + 0x30002u;
    }
}

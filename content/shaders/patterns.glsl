// Studs, undersides, grain and bevels, as relief on a flat face.
//
// Each is a slope along some coordinate of the face. Slopes add up in screen space and bend the normal once, so no
// face needs tangents. Relief fades out as it shrinks toward a pixel, which keeps distant bricks from sparkling.

struct Relief {
    vec2 slope;  // of the height, per pixel across and up the screen
    float shade; // multiplies the colour
    float matt;  // from 0 to 1
};

// A point of a face.
struct Spot {
    vec3 normal;
    mat2x3 to_world; // turns a change per pixel, across and up the screen, into a gradient along the face
    vec3 eye;        // toward it
};

Spot spot_at(vec3 position, vec3 normal)
{
    vec3 across = dFdx(position), per_x = cross(dFdy(position), normal);
    float area = dot(across, per_x);
    return Spot(normal, mat2x3(per_x, cross(normal, across)) * (area / max(area * area, 1e-30)), toward_eye(position));
}

vec3 bend(Spot spot, vec2 slope)
{
    return normalize(spot.normal - spot.to_world * slope);
}

// How much of a pixel of this width lies between two values.
float band(float value, float low, float high, float width)
{
    return clamp((min(value + width * 0.5, high) - max(value - width * 0.5, low)) / width, 0.0, 1.0);
}

const vec2 STUD_WALL = vec2(2.5, 4.2), SOCKET_WALL = vec2(2.3, 3.0); // from a cell's middle, in units
const float FAR_STUD_SHADE = 0.9; // their mean, once they are too small to tell apart

// The face is level with the studs' tops. This is how far below it a line of sight goes before it meets a wall
// or the floor, if it moves by `drift` for each unit down. Without that parallax, studs would look like pits.
float depth_between_studs(vec2 pattern, vec2 drift)
{
    vec2 in_groove = (fract(pattern * 0.1 + 0.5) - 0.5) * 10.0;
    const float HALF_WIDTH = 5.0 - STUD_WALL.x;
    vec2 depths = min((HALF_WIDTH - in_groove) / max(1.0 + drift, 1e-3), (HALF_WIDTH + in_groove) / max(1.0 - drift, 1e-3));
    return clamp(max(depths.x, depths.y), 0.0, STUD_WALL.y - STUD_WALL.x);
}

Relief stud_relief(Spot spot, vec2 pattern, uint surface, float edge_distance)
{
    vec2 du = vec2(dFdx(pattern.x), dFdy(pattern.x)), dv = vec2(dFdx(pattern.y), dFdy(pattern.y));
    vec2 width = vec2(abs(du.x) + abs(du.y), abs(dv.x) + abs(dv.y)) + 1e-4;
    bool is_stud = surface == STUDS;
    vec2 eye = spot.eye * spot.to_world;
    vec2 drift = vec2(dot(du, eye), dot(dv, eye)) / -max(dot(spot.eye, spot.normal), 0.3);
    pattern += is_stud ? drift * depth_between_studs(pattern, drift) : vec2(0.0);
    vec2 cell = (fract(pattern * 0.1) - 0.5) * 10.0, reach = abs(cell);
    float blur = max(width.x, width.y);
    // Each axis has the two triangles of the cell in which it is the farther from the middle.
    float share = clamp((reach.x - reach.y) / blur + 0.5, 0.0, 1.0);
    vec2 shares = vec2(share, 1.0 - share) * clamp(1.5 - width * 0.3, 0.0, 1.0);

    vec2 wall = is_stud ? STUD_WALL : SOCKET_WALL;
    vec2 on_wall = shares * vec2(band(reach.x, wall.x, wall.y, width.x), band(reach.y, wall.x, wall.y, width.y));
    vec2 rise = on_wall * sign(cell) * (is_stud ? -0.8 : 1.4);

    float ring = max(reach.x, reach.y), clearness = clamp(1.5 - blur * 0.3, 0.0, 1.0);
    float hollow = band(ring, -9.0, 3.0, blur) + 0.5 * band(ring, 3.5, 4.0, blur) * step(3.0, edge_distance);
    float shade = is_stud ? mix(FAR_STUD_SHADE, 1.0 - 0.22 * smoothstep(2.2, 4.6, ring), clearness)
                          : mix(0.8, 1.0 - 0.5 * hollow, clearness);
    Relief relief = Relief(rise.x * du + rise.y * dv, shade, 0.0);

    if (surface == GRAIN) {
        vec2 tilt = (noise_at(floor(pattern * 5.0)) - 0.5) * 0.16 * clamp(1.5 - blur * 5.0, 0.0, 1.0);
        relief = Relief(tilt.x * du + tilt.y * dv, 1.0, 0.67);
    }
    return surface == SMOOTH ? Relief(vec2(0.0), 1.0, 0.0) : relief;
}

const float BEVEL = 0.43; // units

Relief brick_relief(Spot spot, vec2 pattern, vec4 edges, uint surface)
{
    vec4 dx = dFdx(edges), dy = dFdy(edges), width = abs(dx) + abs(dy) + 1e-4;
    vec4 near_side = edges - width * 0.5;
    vec4 on_bevel = clamp((BEVEL - max(near_side, 0.0)) / width, 0.0, 1.0);
    vec4 in_joint = clamp((0.14 - max(near_side, 0.0)) / width, 0.0, 1.0);

    Relief relief = stud_relief(spot, pattern, surface, min(min(edges.x, edges.y), min(edges.z, edges.w)));
    relief.slope += vec2(dot(on_bevel, dx), dot(on_bevel, dy)) * 0.8;
    float bevelled = min(dot(on_bevel, vec4(1.0)), 1.0);
    relief.shade *= 1.0 - 0.35 * min(dot(in_joint, vec4(1.0)) + 0.25 * bevelled, 1.0);
    relief.matt = max(relief.matt, bevelled); // or every joint would mirror the sky as a white line
    return relief;
}

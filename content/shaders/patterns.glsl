// Studs, undersides, grain and bevels, as relief on a flat face.
//
// Each is a slope along some coordinate of the face. Slopes add up in screen space and bend the normal once, so no
// face needs tangents. Relief fades out as it shrinks toward a pixel, which keeps distant bricks from sparkling.

struct Relief {
    vec2 slope;  // of the height, per pixel across and up the screen
    float shade; // multiplies the colour
};

// How much of a pixel of this width lies between two values.
float band(float value, float low, float high, float width)
{
    return clamp((min(value + width * 0.5, high) - max(value - width * 0.5, low)) / width, 0.0, 1.0);
}

Relief stud_relief(vec2 pattern, uint surface, float edge_distance)
{
    vec2 du = vec2(dFdx(pattern.x), dFdy(pattern.x)), dv = vec2(dFdx(pattern.y), dFdy(pattern.y));
    vec2 width = vec2(abs(du.x) + abs(du.y), abs(dv.x) + abs(dv.y)) + 1e-4;
    vec2 cell = (fract(pattern * 0.1) - 0.5) * 10.0, reach = abs(cell);
    float blur = max(width.x, width.y);
    // Each axis has the two triangles of the cell in which it is the farther from the middle.
    float share = clamp((reach.x - reach.y) / blur + 0.5, 0.0, 1.0);
    vec2 shares = vec2(share, 1.0 - share) * clamp(1.5 - width * 0.3, 0.0, 1.0);

    bool is_stud = surface == STUDS;
    vec2 wall = is_stud ? vec2(2.5, 4.2) : vec2(2.3, 3.0);
    vec2 on_wall = shares * vec2(band(reach.x, wall.x, wall.y, width.x), band(reach.y, wall.x, wall.y, width.y));
    vec2 rise = on_wall * sign(cell) * (is_stud ? -0.8 : 1.4);

    float ring = max(reach.x, reach.y), clearness = clamp(1.5 - blur * 0.3, 0.0, 1.0);
    float hollow = band(ring, -9.0, 3.0, blur) + 0.5 * band(ring, 3.5, 4.0, blur) * step(3.0, edge_distance);
    float shade = is_stud ? mix(0.95, 1.0 - 0.13 * band(ring, 4.2, 9.0, blur), clearness)
                          : mix(0.8, 1.0 - 0.5 * hollow, clearness);
    Relief relief = Relief(rise.x * du + rise.y * dv, shade);

    if (surface == GRAIN) {
        vec2 tilt = (noise_at(floor(pattern * 5.0)) - 0.5) * 0.16 * clamp(1.5 - blur * 5.0, 0.0, 1.0);
        relief = Relief(tilt.x * du + tilt.y * dv, 1.0);
    }
    return surface == SMOOTH ? Relief(vec2(0.0), 1.0) : relief;
}

const float BEVEL = 0.43; // units

Relief brick_relief(vec2 pattern, vec4 edges, uint surface)
{
    vec4 dx = dFdx(edges), dy = dFdy(edges), width = abs(dx) + abs(dy) + 1e-4;
    vec4 near_side = edges - width * 0.5;
    vec4 on_bevel = clamp((BEVEL - max(near_side, 0.0)) / width, 0.0, 1.0);
    vec4 in_joint = clamp((0.14 - max(near_side, 0.0)) / width, 0.0, 1.0);

    Relief relief = stud_relief(pattern, surface, min(min(edges.x, edges.y), min(edges.z, edges.w)));
    relief.slope += vec2(dot(on_bevel, dx), dot(on_bevel, dy)) * 0.8;
    relief.shade *= 1.0 - 0.35 * min(dot(in_joint, vec4(1.0)) + 0.25 * dot(on_bevel, vec4(1.0)), 1.0);
    return relief;
}

vec3 bend(vec3 normal, vec3 position, vec2 slope)
{
    vec3 across = dFdx(position), up = dFdy(position);
    vec3 per_x = cross(up, normal), per_y = cross(normal, across);
    float area = dot(across, per_x);
    return normalize(abs(area) * normal - sign(area) * (slope.x * per_x + slope.y * per_y) + normal * 1e-20);
}

// Lays a pixel's see-through fragments over it. The nearest are taken in order, and any beyond those as one.

layout(binding = 0) uniform usampler2D first_layers;

const int MOST_SORTED = 12;

// Equal depths go by their colours, so that the order of drawing never shows.
bool is_nearer(uvec4 a, uvec4 b)
{
    return a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : a.z != b.z ? a.z > b.z : a.w > b.w;
}

void main()
{
    uint first = texelFetch(first_layers, ivec2(gl_FragCoord.xy), 0).r;
    if (first == 0u)
        discard;
    vec3 own = vec3(0.0), through = vec3(1.0);
    uvec4 laid = uvec4(~0u);
    bool has_more = true;
    for (int sorted = 0; has_more && sorted < MOST_SORTED; sorted++) {
        uvec4 nearest = uvec4(0u);
        int left = 0;
        for (uint number = first; number != 0u;) {
            uvec4 layer = layers[number - 1u];
            left += int(is_nearer(laid, layer));
            nearest = is_nearer(laid, layer) && is_nearer(layer, nearest) ? layer : nearest;
            number = layer.w;
        }
        laid = nearest;
        own += through * unpack_light(laid.y);
        through *= unpack_light(laid.z);
        has_more = left > 1;
    }
    vec3 rest = vec3(0.0), rest_through = vec3(1.0), stopped = vec3(1e-5);
    for (uint number = has_more ? first : 0u; number != 0u;) {
        uvec4 layer = layers[number - 1u];
        if (is_nearer(laid, layer)) {
            rest += unpack_light(layer.y);
            rest_through *= unpack_light(layer.z);
            stopped += 1.0 - unpack_light(layer.z);
        }
        number = layer.w;
    }
    added = vec4(own + through * rest * (1.00001 - rest_through) / stopped, 0.0);
    passed = vec4(through * rest_through, 1.0);
}

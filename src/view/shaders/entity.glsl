// The pieces of entities' models. With DISSOLVING defined they can be partly hidden, which costs a phone its early
// depth test.

// Where the sunbeam through this point meets the ground, and the texture coordinates of the paint's stains.
varying highp vec4 beam_stain;
varying mediump vec4 normal_gloss;
// The direction to the eye, and the emission that reaches it.
varying mediump vec4 view_glow;
varying mediump vec4 albedo_wear;
// Ambient and dynamic light, and the fraction of the sunlight.
varying mediump vec4 indirect_sun;
varying mediump vec4 transmittance_flash;
varying mediump vec4 inscatter_visibility;
#ifdef DISSOLVING
varying highp vec2 fleck;
#endif

#ifdef VERTEX
// The vertices are pulled from a texture, as meshlets.rs explains. `source` is the texture coordinates at which the
// meshlet starts, the size of its piece in metres, and the hit flash.
attribute float vertex_id;
attribute vec4 source;
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;
attribute vec3 tint;
// Sunlight, ambient light and visibility.
attribute vec4 state;
uniform highp sampler2D meshlets;

vec4 fetch_bytes(float texel) {
    return floor(texture2D(meshlets, source.xy + vec2((vertex_id * 4.0 + texel + 0.5) / 1920.0, 0.0)) * 255.0 + 0.5);
}

void main() {
    vec4 first = fetch_bytes(0.0), second = fetch_bytes(1.0), third = fetch_bytes(2.0), color = fetch_bytes(3.0);
    vec4 local = vec4(((vec3(first.xz, second.x) * 256.0 + vec3(first.yw, second.y)) / 32767.0 - 1.0) * source.z, 1.0);
    vec3 point = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    gl_Position = view_projection * vec4(point, 1.0);

    vec3 normal = third.xyz / 127.5 - 1.0, transmittance, inscatter;
    normal = normalize(vec3(dot(row_x.xyz, normal), dot(row_y.xyz, normal), dot(row_z.xyz, normal)));
    float emission = second.z / 255.0, ambient = state.y / 255.0;
    water_transport(point, transmittance, inscatter);
    // Emitted light carries further through water than reflected light.
    float glow = emission * sqrt(max(transmittance.b, 0.0));

    beam_stain = vec4(project_along_sun(point), local.xz * 0.33 + local.y * vec2(0.21, -0.29));
    normal_gloss = vec4(normal, second.w / 255.0);
    view_glow = vec4(normalize(eye - point), glow * 2.2);
    albedo_wear = vec4(to_linear(color.rgb) * mix(vec3(1.0), tint, color.a / 255.0), third.w / 255.0);
    indirect_sun = vec4(hemisphere_ambient(normal) * ambient + dynamic_lighting(point, normal),
        state.x / 255.0 * (0.3 + 0.7 * ambient));
    transmittance_flash = vec4(transmittance * (1.0 - emission), source.w);
    inscatter_visibility = vec4(inscatter * (1.0 - glow), state.z / 255.0);
#ifdef DISSOLVING
    fleck = vec2(local.x + local.z * 0.8, local.y * 2.4 + local.z * 0.5) * 0.42 + vec2(fract(cycle * 90.0), 0.0);
#endif
}
#else
void main() {
    vec3 normal = safe_normalize(normal_gloss.xyz), to_eye = view_glow.xyz, albedo = albedo_wear.rgb;
    float facing_eye = dot(normal, to_eye), facing_sun = dot(normal, to_sun);
    float rim = clamp(1.0 - abs(facing_eye), 0.0, 1.0);
    rim *= rim;

    // Paint is stained in patches, and chipped down to rust in the worst of them.
    float stain = texture2D(pattern, beam_stain.zw).g, wear = albedo_wear.a;
    vec3 paint = albedo * (1.0 + (0.45 - stain * 0.9) * wear);
    paint = mix(paint, vec3(0.13, 0.05, 0.025), linear_step(0.692, 0.708, stain) * wear);

    vec3 sun = sun_light * (indirect_sun.a * caustics(beam_stain.xy));
    // A fill light from the eye keeps an enemy readable in any shadow.
    vec3 color = paint * (sun * clamp(facing_sun * 0.8 + 0.2, 0.0, 1.0) + indirect_sun.rgb + (0.2 - 0.2 * rim));
    float half_facing = (facing_eye + facing_sun) * inversesqrt(max(2.0 + 2.0 * dot(to_sun, to_eye), 0.01));
    float specular = pow(clamp(half_facing, 0.0, 1.0), 36.0);
    vec3 mirrored = water_color(normal * (2.0 * facing_eye) - to_eye);
    color += (sun * (specular * 0.7) + mirrored * (0.05 + rim * rim * 0.55)) * normal_gloss.a;
    // A rim light separates the entity from the background.
    color += water_above * (rim * rim * 0.3);

    vec3 transmittance = transmittance_flash.rgb, inscatter = inscatter_visibility.rgb;
    color = color * transmittance + inscatter + albedo * (view_glow.a * (1.0 - rim * 0.55));
    color += vec3(1.0, 0.85, 0.7) * (transmittance_flash.a * (0.35 + rim));
#ifdef DISSOLVING
    // As its visibility falls, the entity dissolves into fish-shaped flecks with bright edges.
    float margin = inscatter_visibility.a * 1.05 - ramp(0.12, 0.88, texture2D(pattern, fleck).g) * 0.86 - 0.1;
    if (margin < 0.0) discard;
    color = mix(water_above * 1.1 * transmittance + inscatter, color, linear_step(0.005, 0.065, margin));
#endif
    gl_FragColor = vec4(to_display(color), 1.0);
}
#endif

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
varying mediump vec4 transmittance_growth;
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
// The colour of dyed paint, and that of cloth as three bytes in one number.
attribute vec4 tint;
// Sunlight, ambient light, visibility and standout.
attribute vec4 state;
uniform highp sampler2D meshlets;

vec4 fetch_bytes(float texel) {
    return floor(texture2D(meshlets, source.xy + vec2((vertex_id * 4.0 + texel + 0.5) / 2048.0, 0.0)) * 255.0 + 0.5);
}

void main() {
    vec4 first = fetch_bytes(0.0), second = fetch_bytes(1.0), third = fetch_bytes(2.0), color = fetch_bytes(3.0);
    vec4 local = vec4(((vec3(first.xz, second.x) * 256.0 + vec3(first.yw, second.y)) / 32767.0 - 1.0) * source.z, 1.0);
    vec3 point = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    gl_Position = view_projection * vec4(point, 1.0);

    vec3 normal = third.xyz / 127.5 - 1.0, transmittance, inscatter;
    normal = normalize(vec3(dot(row_x.xyz, normal), dot(row_y.xyz, normal), dot(row_z.xyz, normal)));
    float emission = second.z / 255.0, ambient = state.y / 255.0, standout = state.w / 255.0;
    float growth = floor(second.w / 16.0), gloss = (second.w - growth * 16.0) / 15.0, is_cloth = step(127.5, color.a);
    vec3 cloth = floor(tint.w / vec3(65536.0, 256.0, 1.0));
    cloth.yz -= cloth.xy * 256.0;
    vec3 albedo = to_linear(color.rgb) * mix(mix(vec3(1.0), tint.rgb, color.a / 127.0), to_linear(cloth), is_cloth);

    // A foe is fogged as if it were nearer, until it reaches the limit of sight.
    float range = distance(point, eye);
    water_transport(mix(point, eye, standout * 0.5 * ramp(1.0, 0.4, range / visibility)), transmittance, inscatter);
    // Emitted light carries further through water than reflected light.
    float glow = emission * sqrt(max(transmittance.b, 0.0));
    transmittance *= 1.0 - emission;

    // The sun is overhead and leaves upright faces flat, so two lights follow the eye: a key from its upper left, which
    // keeps a foe readable in any shadow and from afar, and a rim from behind on the right.
    vec3 to_eye = normalize(eye - point), to_key = normalize(to_eye * 0.55 + eye_up * 0.6 - eye_right * 0.6);
    float key = max(dot(normal, to_key), 0.0), edge = 1.0 - abs(dot(normal, to_eye));
    float sheen = pow(max(dot(normal, normalize(to_key + to_eye)), 0.0), 10.0) * gloss * gloss;
    float back_light = edge * edge * max(dot(normal, eye_right * 0.8 + eye_up * 0.5), 0.0) * standout;
    vec3 added = (albedo * 0.5 + 0.05) * sheen + (albedo * 0.7 + vec3(0.2, 0.34, 0.38)) * back_light;

    // Stains are long in Y, so that rust runs down.
    beam_stain = vec4(project_along_sun(point), local.xz * 0.42 + local.y * vec2(0.07, -0.11));
    normal_gloss = vec4(normal, gloss);
    view_glow = vec4(to_eye, glow * 2.2);
    albedo_wear = vec4(albedo, third.w / 255.0);
    indirect_sun = vec4(hemisphere_ambient(normal) * (ambient * 0.8) + dynamic_lighting(point, normal)
        + vec3(1.0, 0.94, 0.84) * (0.04 + standout * min(range * 0.008, 0.2) + key * key * 0.55), state.x / 255.0 * (0.3 + 0.7 * ambient));
    transmittance_growth = vec4(transmittance, growth / 15.0 * ramp(-0.5, 0.8, normal.y) * 0.6);
    inscatter = inscatter * (1.0 - glow) + added * transmittance + vec3(1.0, 0.85, 0.7) * (source.w * (0.35 + edge * edge));
    inscatter_visibility = vec4(inscatter, state.z / 255.0);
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

    // Rust gathers where the stain is strongest, and weed where it is faintest.
    float stain = texture2D(pattern, beam_stain.zw).g, wear = albedo_wear.a;
    vec3 paint = albedo * (1.0 + (0.35 - stain * 0.7) * wear);
    paint = mix(paint, vec3(0.27, 0.075, 0.015) * (1.5 - stain), linear_step(0.6, 0.66, stain) * wear);
    paint = mix(paint, vec3(0.3, 0.44, 0.1) * stain, linear_step(0.0, 0.06, transmittance_growth.a - stain));

    vec3 sun = sun_light * (indirect_sun.a * caustics(beam_stain.xy));
    vec3 color = paint * (sun * clamp(facing_sun * 0.85 + 0.1, 0.0, 1.0) + indirect_sun.rgb);
    float half_facing = (facing_eye + facing_sun) * inversesqrt(max(2.0 + 2.0 * dot(to_sun, to_eye), 0.01));
    float specular = pow(clamp(half_facing, 0.0, 1.0), 36.0);
    vec3 mirrored = water_color(normal * (2.0 * facing_eye) - to_eye);
    color += (sun * (specular * 0.7) + mirrored * (0.05 + rim * rim * 0.55)) * normal_gloss.a;
    color += water_above * (rim * rim * 0.12);

    vec3 transmittance = transmittance_growth.rgb, inscatter = inscatter_visibility.rgb;
    color = color * transmittance + inscatter + albedo * (view_glow.a * (1.0 - rim * 0.55));
#ifdef DISSOLVING
    // As its visibility falls, the entity dissolves into fish-shaped flecks with bright edges.
    float margin = inscatter_visibility.a * 1.05 - ramp(0.12, 0.88, texture2D(pattern, fleck).g) * 0.86 - 0.1;
    if (margin < 0.0) discard;
    color = mix(water_above * 1.1 * transmittance + inscatter, color, linear_step(0.005, 0.065, margin));
#endif
    gl_FragColor = vec4(to_display(color), 1.0);
}
#endif

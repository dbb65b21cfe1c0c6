// Structures (ships, cargo, bones and basalt): paint that rusts and gathers weed, or bare stone.

varying vec3 world_position;
varying vec3 world_normal;
// Texture coordinates across and up the face in metres, then baked sunlight and baked ambient light.
varying vec4 uv_light;
// The linear colour, and the discriminant of the `SurfaceFinish`.
varying vec4 color_finish;
varying vec3 baked_light;
varying vec3 transmittance;
varying vec3 inscatter;

#ifdef VERTEX
attribute vec3 position;
attribute vec2 uv;
attribute vec4 normal;
attribute vec4 color;
attribute vec4 light;
attribute vec4 static_light;

void main() {
    world_position = position;
    world_normal = normal.xyz / 127.5 - 1.0;
    uv_light = vec4(uv, light.xy / 255.0);
    color_finish = vec4(to_linear(color.rgb), color.a);
    baked_light = decode_static_light(static_light);
    water_transport(position, transmittance, inscatter);
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
const vec2 PLATE = vec2(2.0, 1.4);

float has_finish(float finish) {
    return step(abs(color_finish.a - finish), 0.5);
}

void main() {
    vec3 normal = normalize(world_normal);
    vec3 to_eye = eye - world_position;
    float detail_fade = ramp(45.0, 8.0, length(to_eye));
    float steel = step(color_finish.a, 2.5);
    vec4 blotch = texture2D(pattern, world_position.xz * 0.045 + world_position.y * vec2(0.05, -0.04));
    vec4 fine = texture2D(pattern, world_position.xz * 0.23 + world_position.y * vec2(0.21, -0.19));
    // Rust runs straight down.
    float streaks = texture2D(pattern, world_position.xz * 0.21 + world_position.y * vec2(0.008, 0.011)).g;

    vec2 to_seam = (0.5 - abs(fract(uv_light.xy / PLATE) - 0.5)) * PLATE;
    float edge = min(to_seam.x, to_seam.y);
    float seam = ramp(0.07 - detail_fade * 0.035, 0.01, edge) * has_finish(1.0);
    vec2 to_rivet = vec2(edge - 0.12, (fract((to_seam.x < to_seam.y ? uv_light.y : uv_light.x) * 5.0) - 0.5) * 0.2);
    float rivet = ramp(0.045, 0.025, length(to_rivet)) * has_finish(1.0) * detail_fade * detail_fade;
    float fold = clamp(sin(uv_light.x * 15.0) * 2.0, -1.0, 1.0) * has_finish(2.0) * detail_fade;

    float wall = 1.0 - abs(normal.y);
    float decay = blotch.g * 0.6 + fine.g * 0.22 + mix(0.5, streaks, wall) * 0.55
        + ramp(0.4, 0.0, edge) * has_finish(1.0) * 0.07;
    vec3 rust = mix(vec3(0.62, 0.19, 0.035), vec3(0.2, 0.06, 0.03), ramp(0.8, 1.0, decay + fine.r * 0.1));
    vec3 albedo = color_finish.rgb * (0.8 + fine.g * 0.3 + streaks * 0.12);
    albedo = mix(albedo, rust, (ramp(0.68, 0.84, decay) * 0.35 + ramp(0.81, 0.825, decay) * 0.6) * steel);
    albedo *= 1.0 - seam * 0.55 + rivet * 0.5 + fold * 0.2 - fine.r * 0.3 * has_finish(3.0);
    float moss_blend = ramp(1.13, 1.19, normal.y * 0.55 + fine.g * 0.35 + blotch.a * 0.7) * step(color_finish.a, 3.5);
    albedo = mix(albedo, moss_color * (0.55 + fine.a * 0.9), moss_blend * 0.85);

    normal = normalize(normal + (fine.bga - 0.5) * (0.14 + has_finish(3.0) * 0.3));
    float unshadowed = shadow_visibility(world_position);
    float sun = max(dot(normal, to_sun) * 0.75 + 0.25, 0.0) * uv_light.z * unshadowed * caustics(world_position);
    vec3 light = sun_light * sun * (0.4 + 0.6 * uv_light.w)
        + hemisphere_ambient(normal) * (0.3 + uv_light.w) * (0.7 + 0.3 * unshadowed) + 0.06;
    vec3 color = albedo * (light + baked_light + dynamic_lighting(world_position, normal));
    vec3 reflected = reflect(-normalize(to_eye), normal);
    color += has_finish(4.0) * uv_light.w
        * (water_color(reflected) * 0.16 + albedo * pow(max(dot(reflected, to_sun), 0.0), 6.0));
    color = mix(color * transmittance + inscatter, emissive(color_finish.rgb, transmittance, inscatter),
        has_finish(5.0));
    gl_FragColor = vec4(to_display(color), 1.0);
}
#endif

// The uniforms, underwater fog, lighting and shadows that every shader of the scene starts with.
// Colours are linear until `to_display` tone-maps and gamma-encodes them.

uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 eye_right;
uniform vec3 eye_up;
// The tangents of half the field of view, horizontal and vertical.
uniform vec2 tan_half_fov;
// Time, which wraps from 1 to 0 every ten minutes. Multiply it only by whole numbers, so that nothing jumps at the
// wrap.
uniform float cycle;

uniform vec3 to_sun;
uniform float surface_height;
uniform vec3 sun_light;
uniform vec3 ambient_light;
uniform vec3 water_below;
uniform vec3 water_level;
uniform vec3 water_above;
// The fraction of red, green and blue that one metre of water absorbs.
uniform vec3 absorption;
// The distance at which fog hides everything, in metres.
uniform float visibility;
// The strength of the caustics, from 0 to 1.
uniform float caustic_strength;
uniform float helmet_lamp;
uniform vec3 sand_color;
uniform vec3 rock_color;
uniform vec3 moss_color;

// The frame's one dynamic point light: position in xyz, and intensity in w.
uniform vec4 dynamic_light;
// The shadow map's centre on the ground in xy, and 1 / its width in metres in z.
uniform vec3 shadow_map_area;

const float TAU = 6.2831853;

// A smoothstep from 0 at `from` to 1 at `to`. Unlike the built-in one, it allows `from` to be greater than `to`.
float ramp(float from, float to, float value) {
    float t = clamp((value - from) / (to - from), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

vec3 to_linear(vec3 bytes) {
    return bytes * bytes / 65025.0;
}

vec3 to_display(vec3 color) {
    // Tone mapping: bright colours roll off towards white and never clip.
    vec3 excess = max(color - 0.6, 0.0);
    return sqrt(color - excess + excess / (1.0 + excess * 2.5));
}

// The colour of open water in a direction, which is also the colour of the fog.
vec3 water_color(vec3 direction) {
    vec3 color = mix(water_level, water_below, ramp(0.05, -0.6, direction.y));
    color = mix(color, water_above, ramp(0.0, 0.9, direction.y));
    float sunward = dot(direction, to_sun) * 0.5 + 0.5;
    return color + water_above * pow(max(sunward, 0.0), 6.0) * 0.35;
}

// The fraction of a surface that fog hides at `range` metres.
float fog_amount(float range) {
    float t = min(range / visibility, 1.0);
    return max(1.0 - exp(-4.2 * t * sqrt(t)), ramp(0.7, 1.0, t));
}

// Light that leaves `point` reaches the eye as light * transmittance + inscatter.
void water_transport(vec3 point, out vec3 transmittance, out vec3 inscatter) {
    float range = max(distance(point, eye), 0.001);
    float fog = fog_amount(range);
    transmittance = exp(-absorption * range) * (1.0 - fog);
    inscatter = water_color((point - eye) / range) * fog;
}

vec3 hemisphere_ambient(vec3 normal) {
    // The light from below is mostly sunlight bounced off the sand.
    return mix(sand_color * sun_light * 0.42 + ambient_light * 0.4, ambient_light, normal.y * 0.5 + 0.5);
}

// Decodes the light of glowing life, vents and lamps from a vertex. The 3.0 is `MAX_INTENSITY` in static_lights.rs.
vec3 decode_static_light(vec4 bytes) {
    return to_linear(bytes.rgb) * 3.0;
}

// The light that reaches the eye from an emissive surface, which carries further through water than reflected light.
vec3 emissive(vec3 color, vec3 transmittance, vec3 inscatter) {
    return mix(inscatter, color * 2.2, sqrt(transmittance.b));
}

// The light on a surface from the dynamic point light, and from the lamp on the player's helmet.
vec3 dynamic_lighting(vec3 point, vec3 normal) {
    vec3 to_eye = eye - point;
    float range = length(to_eye) + 0.001;
    float lamp = helmet_lamp * (0.35 + 0.65 * max(dot(normal, to_eye) / range, 0.0)) / (1.0 + range * range * 0.018);
    vec3 to_light = dynamic_light.xyz - point;
    float distance_squared = dot(to_light, to_light) + 0.5;
    float facing = max(dot(normal, to_light) * inversesqrt(distance_squared), 0.0) * 0.8 + 0.2;
    return vec3(1.0, 0.62, 0.28) * dynamic_light.w * facing / distance_squared + vec3(1.0, 0.9, 0.76) * lamp;
}

// The XZ position at which the sun's ray through `point` crosses height 0.
vec2 project_along_sun(vec3 point) {
    return point.xz - to_sun.xz * (point.y / to_sun.y);
}

#ifdef FRAGMENT
// Red: caustics. Green: noise. Blue and alpha: the slope of waves.
uniform sampler2D pattern;
// Red: the shadows of bodies. Green: red times the caster's height. Blue: the shadows of fish.
uniform sampler2D shadow_map;

// The multiplier on sunlight at `point`: below 1 in the dark cells, and far above 1 on the bright lines.
float caustics(vec3 point) {
    vec2 uv = project_along_sun(point);
    vec2 wobble = (texture2D(pattern, uv * 0.05 + cycle * vec2(19.0, 13.0)).ba - 0.5) * 0.13;
    float first = texture2D(pattern, uv * 0.125 + wobble + cycle * vec2(11.0, 5.0)).r;
    float second = texture2D(pattern, uv.yx * 0.094 - wobble - cycle * vec2(4.0, 9.0)).r;
    return mix(1.0, 0.62 + first * 1.0 + second * 0.5 + first * second * 3.0, caustic_strength);
}

// The fraction of sunlight that the blob shadows of bodies and fish leave at `point`.
float shadow_visibility(vec3 point) {
    vec2 uv = (project_along_sun(point) - shadow_map_area.xy) * shadow_map_area.z;
    vec3 shadows = texture2D(shadow_map, uv + 0.5).rgb;
    float caster_height = shadows.g / max(shadows.r, 0.02) * 32.0 - 8.0;
    float bodies = shadows.r * ramp(caster_height + 2.5, caster_height + 1.0, point.y);
    float edge_fade = ramp(0.5, 0.4, max(abs(uv.x), abs(uv.y)));
    return 1.0 - edge_fade * min(bodies + shadows.b * 0.62, 0.92);
}
#endif

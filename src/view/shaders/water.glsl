// The uniforms, underwater fog, lighting and shadows that every shader of the scene starts with.
// Colours are linear until `to_display` tone-maps and gamma-encodes them.
//
// A fragment shader is `mediump` unless it says otherwise, which on a phone is 16 bits: enough for colours and
// directions, and not for positions or time. A uniform names its precision, since both stages must agree on it.

uniform highp mat4 view_projection;
uniform highp vec3 eye;
uniform highp vec3 eye_right;
uniform highp vec3 eye_up;
// The tangents of half the field of view, horizontal and vertical.
uniform highp vec2 tan_half_fov;
// Time, which wraps from 1 to 0 every ten minutes. Multiply it only by whole numbers, so that nothing jumps at the
// wrap.
uniform highp float cycle;

uniform mediump vec3 to_sun;
// How far a ray to the sun goes along X and Z for each metre that it rises.
uniform highp vec2 sun_lean;
uniform highp float surface_height;
uniform mediump vec3 sun_light;
uniform mediump vec3 ambient_light;
uniform mediump vec3 water_below;
uniform mediump vec3 water_level;
uniform mediump vec3 water_above;
// The fraction of red, green and blue that one metre of water absorbs.
uniform highp vec3 absorption;
// The distance at which fog hides everything, in metres.
uniform highp float visibility;
// The strength of the caustics, from 0 to 1.
uniform mediump float caustic_strength;
// How far the two layers of caustics have drifted across the pattern, and the waves that bend them.
uniform highp vec4 caustic_drift;
uniform highp vec2 wave_drift;
// The brightness of the helmet's lamp: all round in x, and in its beam in y.
uniform highp vec2 helmet_lamp;
// The colour in which fish flash, and how strongly every fish glows in it.
uniform mediump vec4 fish_light;
uniform mediump vec3 sand_color;
uniform mediump vec3 rock_color;
uniform mediump vec3 moss_color;

// The frame's one dynamic point light: position in xyz, and intensity in w.
uniform highp vec4 dynamic_light;
// From the ground to the shadow map's texture coordinates: the offset in xy, and the scale in z.
uniform highp vec3 shadow_map_transform;

const highp float TAU = 6.2831853;

// From 0 at `from` to 1 at `to`, in a straight line. With constant ends it is one instruction.
float linear_step(float from, float to, float value) {
    return clamp(value * (1.0 / (to - from)) - from / (to - from), 0.0, 1.0);
}

// A smoothstep from 0 at `from` to 1 at `to`. Unlike the built-in one, it allows `from` to be greater than `to`.
float ramp(float from, float to, float value) {
    float t = linear_step(from, to, value);
    return t * t * (3.0 - 2.0 * t);
}

vec3 to_linear(vec3 bytes) {
    return bytes * bytes / 65025.0;
}

// Multisampling can shade a pixel from outside its triangle, where a varying leaves its range. So no root or power in
// a fragment shader trusts its argument to be positive.
vec3 to_display(vec3 color) {
    // Tone mapping: colours over 0.6 roll off towards white and never clip.
    return sqrt(max(min(color, 0.6) + 0.4 - 0.16 / (max(color, 0.6) - 0.2), 0.0));
}

vec3 safe_normalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 0.001));
}

// The colour of open water in a direction, which is also the colour of the fog.
vec3 water_color(vec3 direction) {
    vec3 color = mix(water_level, water_below, ramp(0.05, -0.6, direction.y));
    color = mix(color, water_above, ramp(0.0, 0.9, direction.y));
    float sunward = dot(direction, to_sun) * 0.5 + 0.5;
    float cubed = sunward * sunward * sunward;
    return color + water_above * (cubed * cubed * 0.35);
}

// The fraction of a surface that fog hides at this fraction of `visibility`.
float fog_amount(float depth) {
    float t = min(depth, 1.0);
    return max(1.0 - exp(-4.2 * t * sqrt(max(t, 0.0))), ramp(0.7, 1.0, t));
}

// The XZ position at which the sun's ray through `point` crosses height 0.
highp vec2 project_along_sun(highp vec3 point) {
    return point.xz - sun_lean * point.y;
}

#ifdef VERTEX
// Light that leaves `point` reaches the eye as light * transmittance + inscatter.
void water_transport(vec3 point, out vec3 transmittance, out vec3 inscatter) {
    float range = max(distance(point, eye), 0.001);
    float fog = fog_amount(range / visibility);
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
    return mix(inscatter, color * 2.2, sqrt(max(transmittance.b, 0.0)));
}

// The light on a surface from the dynamic point light, and from the lamp on the player's helmet.
vec3 dynamic_lighting(vec3 point, vec3 normal) {
    vec3 to_eye = eye - point;
    float range = length(to_eye) + 0.001;
    float in_beam = ramp(0.8, 0.97, dot(to_eye, cross(eye_right, eye_up)) / range);
    float lamp = helmet_lamp.x / (1.0 + range * range * 0.018) + helmet_lamp.y * in_beam / (1.0 + range * range * 0.008);
    lamp *= 0.35 + 0.65 * max(dot(normal, to_eye) / range, 0.0);
    vec3 to_light = dynamic_light.xyz - point;
    float distance_squared = dot(to_light, to_light) + 0.5;
    float facing = max(dot(normal, to_light) / sqrt(max(distance_squared, 0.5)), 0.0) * 0.8 + 0.2;
    return vec3(1.0, 0.62, 0.28) * dynamic_light.w * facing / distance_squared + vec3(1.0, 0.9, 0.76) * lamp;
}
#else
// Red: caustics. Green: noise. Blue and alpha: the slope of waves.
uniform mediump sampler2D pattern;
// Red: the shadows of bodies. Green: red times the caster's height. Blue: the shadows of fish.
uniform mediump sampler2D shadow_map;

// The multiplier on the sunbeam that meets the ground at `beam`: below 1 in the dark cells, and far above 1 on the
// bright lines.
float caustics(highp vec2 beam) {
    highp vec2 wobble = texture2D(pattern, beam * 0.05 + wave_drift).ba;
    float first = texture2D(pattern, beam * 0.125 + (wobble * 0.13 + caustic_drift.xy)).r;
    float second = texture2D(pattern, beam.yx * 0.094 + (wobble * -0.13 + caustic_drift.zw)).r;
    return 1.0 + (first * (second * 3.0 + 1.0) + (second * 0.5 - 0.38)) * caustic_strength;
}

// The fraction of that sunbeam which the blob shadows of bodies and fish leave at `height`.
float shadow_visibility(highp vec2 beam, float height) {
    vec3 shadows = texture2D(shadow_map, beam * shadow_map_transform.z + shadow_map_transform.xy).rgb;
    // The caster is at green / red * 32 - 8 metres, and its shadow ends from 1 to 2.5 m above that. Multiplying
    // through by red saves the division.
    float bodies = clamp(shadows.g * (32.0 / 1.5) - shadows.r * (height * (1.0 / 1.5) + 5.5 / 1.5), 0.0, shadows.r);
    return max(1.0 - shadows.b * 0.62 - bodies, 0.08);
}
#endif

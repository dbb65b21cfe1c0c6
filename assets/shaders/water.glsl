// What water does to light. Every shader of the scene starts with this file.
// Colours are linear until `display` turns them into what the screen wants.

uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 eye_right;
uniform vec3 eye_up;
// The tangents of half the field of view, across and up.
uniform vec2 lens;
// Goes from 0 to 1 in ten minutes. Multiply it by whole numbers only, and nothing jumps when it wraps.
uniform float cycle;

uniform vec3 to_sun;
uniform float surface;
uniform vec3 sun_light;
uniform vec3 ambient_light;
uniform vec3 water_below;
uniform vec3 water_level;
uniform vec3 water_above;
// The share of each colour that a metre of water takes.
uniform vec3 absorption;
// Nothing shows from further than this many metres.
uniform float visibility;
// How far the waves pattern the sunlight, from 0 to 1.
uniform float dapple;
uniform float helmet_lamp;
uniform vec3 sand_color;
uniform vec3 rock_color;
uniform vec3 moss_color;

// The one moving light: where it is, and how strong.
uniform vec4 flare;
// The middle of the shade texture on the ground, and 1 / its width.
uniform vec3 shade_area;

const float TAU = 6.2831853;

// From 0 at `from` to 1 at `to`. Unlike smoothstep, it may fall.
float ramp(float from, float to, float value) {
    float share = clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

vec3 linear(vec3 bytes) {
    return bytes * bytes / 65025.0;
}

vec3 display(vec3 color) {
    // Bright colours roll off towards white and never clip.
    vec3 over = max(color - 0.6, 0.0);
    return sqrt(color - over + over / (1.0 + over * 2.5));
}

// The colour of endless water in a direction.
vec3 open_water(vec3 direction) {
    vec3 color = mix(water_level, water_below, ramp(0.05, -0.6, direction.y));
    color = mix(color, water_above, ramp(0.0, 0.9, direction.y));
    float sunward = dot(direction, to_sun) * 0.5 + 0.5;
    return color + water_above * pow(max(sunward, 0.0), 6.0) * 0.35;
}

// How much of what lies this far away is lost in the glow of the water.
float haze(float range) {
    float share = min(range / visibility, 1.0);
    return max(1.0 - exp(-4.2 * share * sqrt(share)), ramp(0.7, 1.0, share));
}

// Light that leaves `point` reaches the eye as light * through + veil.
void look_through_water(vec3 point, out vec3 through, out vec3 veil) {
    float range = max(distance(point, eye), 0.001);
    float lost = haze(range);
    through = exp(-absorption * range) * (1.0 - lost);
    veil = open_water((point - eye) / range) * lost;
}

vec3 ambient(vec3 normal) {
    // Sand throws some of the sun back up.
    return mix(sand_color * sun_light * 0.42 + ambient_light * 0.4, ambient_light, normal.y * 0.5 + 0.5);
}

// The light of glowing life, vents and lamps, as a vertex holds it.
vec3 baked_glow(vec4 bytes) {
    return linear(bytes.rgb) * 3.0;
}

// What reaches the eye from something that shines. It cuts through the water better than lit things do.
vec3 shine(vec3 color, vec3 through, vec3 veil) {
    return mix(veil, color * 2.2, sqrt(through.b));
}

// The moving light, and the lamp on the player's helmet.
vec3 flare_light(vec3 point, vec3 normal) {
    vec3 to_eye = eye - point;
    float range = length(to_eye) + 0.001;
    float lamp = helmet_lamp * (0.35 + 0.65 * max(dot(normal, to_eye) / range, 0.0)) / (1.0 + range * range * 0.018);
    vec3 to_flare = flare.xyz - point;
    float square = dot(to_flare, to_flare) + 0.5;
    float facing = max(dot(normal, to_flare) * inversesqrt(square), 0.0) * 0.8 + 0.2;
    return vec3(1.0, 0.62, 0.28) * flare.w * facing / square + vec3(1.0, 0.9, 0.76) * lamp;
}

// Where the ray of sun through `point` crosses height 0.
vec2 along_sun(vec3 point) {
    return point.xz - to_sun.xz * (point.y / to_sun.y);
}

#ifdef FRAGMENT
// Red: a web of bright lines. Green: noise. Blue and alpha: the slope of waves.
uniform sampler2D pattern;
// Red: the shadows of bodies. Green: that, times the height of what casts them. Blue: the shadows of fish.
uniform sampler2D shade;

// What the waves make of sunlight here: below 1 in the dark cells, far above it on the lines.
float caustics(vec3 point) {
    vec2 place = along_sun(point);
    vec2 wobble = (texture2D(pattern, place * 0.05 + cycle * vec2(19.0, 13.0)).ba - 0.5) * 0.13;
    float first = texture2D(pattern, place * 0.125 + wobble + cycle * vec2(11.0, 5.0)).r;
    float second = texture2D(pattern, place.yx * 0.094 - wobble - cycle * vec2(4.0, 9.0)).r;
    return mix(1.0, 0.62 + first * 1.0 + second * 0.5 + first * second * 3.0, dapple);
}

// The share of the sun that bodies and fish let through to `point`.
float unshaded(vec3 point) {
    vec2 place = (along_sun(point) - shade_area.xy) * shade_area.z;
    vec3 blots = texture2D(shade, place + 0.5).rgb;
    float caster = blots.g / max(blots.r, 0.02) * 32.0 - 8.0;
    float bodies = blots.r * ramp(caster + 2.5, caster + 1.0, point.y);
    float within = ramp(0.5, 0.4, max(abs(place.x), abs(place.y)));
    return 1.0 - within * min(bodies + blots.b * 0.62, 0.92);
}
#endif

// Instanced meshes: what grows on the seabed, and with FIGURE, whatever moves on it.

varying vec3 point;
varying vec3 facing;
varying vec3 albedo;
// Glow, gloss, the share of the sun that arrives, and the share of light from all around.
varying vec4 finish;
varying vec3 through;
varying vec3 veil;
#ifdef FIGURE
varying vec3 local;
// How much of it shows through the fish, how brightly it flashes from a blow, and how worn it is.
varying vec3 condition;
#endif

#ifdef VERTEX
#ifdef FIGURE
// A figure's corners come from a texture, as shards.rs explains: which one, where its shard starts, and its piece's size.
attribute float corner;
attribute vec3 source;
uniform highp sampler2D shards;

vec4 bytes(float texel) {
    return floor(texture2D(shards, source.xy + vec2((corner * 4.0 + texel + 0.5) / 1536.0, 0.0)) * 255.0 + 0.5);
}
#else
attribute vec3 position;
attribute vec3 normal;
// Alpha says how far the instance's tint dyes it.
attribute vec4 color;
// Glow, gloss, sway and openness.
attribute vec4 traits;
#endif
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;
attribute vec3 tint;
// Sun, openness, showing and flash.
attribute vec4 state;

void main() {
#ifdef FIGURE
    vec4 first = bytes(0.0), second = bytes(1.0), third = bytes(2.0), color = bytes(3.0);
    vec3 position = ((vec3(first.xz, second.x) * 256.0 + vec3(first.yw, second.y)) / 32767.0 - 1.0) * source.z;
    vec3 normal = third.xyz / 127.5 - 1.0;
    vec4 traits = vec4(second.zw, third.w, 255.0);
#endif
    vec4 own = vec4(position, 1.0);
    point = vec3(dot(row_x, own), dot(row_y, own), dot(row_z, own));
    facing = vec3(dot(row_x.xyz, normal), dot(row_y.xyz, normal), dot(row_z.xyz, normal));
#ifdef FIGURE
    local = position;
    condition = vec3(state.zw, traits.z / 255.0);
#else
    // One swell rolls across the whole reef, and runs up each stalk.
    float swell = cycle * TAU * 110.0 + dot(point, vec3(0.23, -0.55, 0.17));
    float flutter = cycle * TAU * 260.0 + dot(point, vec3(1.7, 1.3, 2.1));
    vec2 lean = vec2(sin(swell) + 0.2 * sin(flutter), 0.6 * cos(swell + 1.0) + 0.2 * cos(flutter));
    point.xz += lean * traits.z / 255.0 * length(row_y.xyz);
#endif
    albedo = linear(color.rgb) * mix(vec3(1.0), tint, color.a / 255.0);
    finish = vec4(traits.xy / 255.0, state.x, state.y * traits.w / 255.0);
#ifndef FIGURE
    // A plant that shines does so most at its tips.
    finish.x = max(finish.x, state.w * ramp(0.55, 1.0, traits.w / 255.0));
#endif
    look_through_water(point, through, veil);
    gl_Position = view_projection * vec4(point, 1.0);
}
#else
void main() {
    vec3 to_eye = normalize(eye - point);
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    float sun = finish.z * caustics(point);
    float rim = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    rim *= rim;
#ifdef FIGURE
    float lit = max(dot(normal, to_sun) * 0.8 + 0.2, 0.0);
    // A light from the eye keeps a foe readable in any shadow.
    vec3 fill = vec3(0.2) * (1.0 - rim);
    // Paint is stained in patches, and chipped down to rust in the worst of them.
    float stain = texture2D(pattern, local.xz * 0.33 + local.y * vec2(0.21, -0.29)).g;
    vec3 paint = albedo * (1.0 + (0.5 - stain) * 0.9 * condition.z);
    paint = mix(paint, vec3(0.13, 0.05, 0.025), ramp(0.69, 0.71, stain) * condition.z);
#else
    sun *= unshaded(point);
    // Living tissue lets light through, so even its far side is lit.
    float lit = dot(normal, to_sun) * 0.38 + 0.56;
    vec3 fill = vec3(0.2, 0.16, 0.13) * finish.w;
    vec3 paint = albedo;
#endif
    vec3 light = sun_light * sun * lit * (0.3 + 0.7 * finish.w) + ambient(normal) * finish.w + fill;
    vec3 color = paint * (light + flare_light(point, normal));
    float glint = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 36.0);
    color += finish.y * (sun_light * sun * glint * 0.7 + open_water(reflect(-to_eye, normal)) * (0.05 + rim * rim * 0.55));

    color = mix(color * through + veil, shine(albedo * (1.0 - rim * 0.55), through, veil), finish.x);
#ifdef FIGURE
    // The water behind it lights its edge, and lifts it off the background.
    color += water_above * rim * rim * 0.3 * through;
    color += vec3(1.0, 0.85, 0.7) * condition.y * (0.35 + rim);
    // Among fish it breaks into flecks the shape of fish, whose edges glitter.
    vec2 fleck = vec2(local.x + local.z * 0.8, local.y * 2.4 + local.z * 0.5) * 0.42;
    float grain = texture2D(pattern, fleck + cycle * vec2(90.0, 0.0)).g;
    float margin = condition.x * 1.05 - ramp(0.12, 0.88, grain) * 0.86 - 0.1;
    if (margin < 0.0) discard;
    color = mix(water_above * 1.1 * through + veil, color, ramp(0.0, 0.07, margin));
#endif
    gl_FragColor = vec4(display(color), 1.0);
}
#endif

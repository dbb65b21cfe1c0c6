// Instanced plants and coral, lit at the vertices. A pixel adds only the caustics and the shadows.

// Where the sunbeam through this point meets the ground.
varying highp vec2 beam;
// The sunlight that the surface would send to the eye if it faced the sun, and how far its front does.
varying mediump vec4 direct;
// All other light and the fog, and the height in metres.
varying mediump vec4 indirect_height;
#ifdef FADING
// See `PlantInstance::dithered`.
varying mediump float dither_shift;
#endif

#ifdef VERTEX
// The position, and how far the swell moves it.
attribute vec4 position_sway;
// The normal, and the ambient light.
attribute vec4 normal_ambient;
// The brightness, how strongly the tint colours it, and the emission.
attribute vec4 material;
// The plant's foot, and its size in metres.
attribute vec4 foot_size;
// A quaternion without its w, and the ambient light at the foot, in 16 bits each. The last byte is `dither_shift`.
attribute vec4 rotation_ambient;
// The colour, and the sunlight at the foot.
attribute vec4 tint_sun;

vec3 rotate(vec3 vector) {
    vec3 axis = rotation_ambient.xyz / 32767.5 - 1.0;
    float w = sqrt(max(1.0 - dot(axis, axis), 0.0));
    return vector + 2.0 * cross(axis, cross(axis, vector) + w * vector);
}

void main() {
    vec3 point = foot_size.xyz + rotate(position_sway.xyz) * foot_size.w;
    // One swell rolls across the whole reef, and runs up each stalk.
    float swell = cycle * TAU * 110.0 + dot(point, vec3(0.23, -0.55, 0.17));
    float flutter = cycle * TAU * 260.0 + dot(point, vec3(1.7, 1.3, 2.1));
    vec2 lean = vec2(sin(swell) + 0.2 * sin(flutter), 0.6 * cos(swell + 1.0) + 0.2 * cos(flutter));
    point.xz += lean * position_sway.w * foot_size.w;
    gl_Position = view_projection * vec4(point, 1.0);

    vec3 normal = rotate(normal_ambient.xyz / 127.5 - 1.0), transmittance, inscatter;
    float facing_eye = dot(normal, normalize(eye - point));
    // A leaf is seen from either side. The blend keeps the light from flipping as it turns edge-on.
    vec3 near_side = normal * clamp(facing_eye * 4.0 + 1.0, -1.0, 1.0);
    // The 1.1 is `MAX_TINT` in plant.rs.
    vec3 albedo = to_linear(material.xxx) * mix(vec3(1.0), to_linear(tint_sun.rgb) * 1.1, material.y / 255.0);
    float ambient = rotation_ambient.w / 65535.0 * normal_ambient.w / 255.0, emission = material.z / 255.0;
    water_transport(point, transmittance, inscatter);

    vec3 light = (hemisphere_ambient(near_side) + vec3(0.2, 0.16, 0.13)) * ambient + dynamic_lighting(point, near_side);
    float rim = 1.0 - min(abs(facing_eye), 1.0);
    vec3 glow = emissive(albedo * (1.0 - rim * rim * 0.55), transmittance, inscatter);
    vec3 sun = sun_light * tint_sun.a / 255.0 * (0.3 + 0.7 * ambient);
    beam = project_along_sun(point);
    direct = vec4(albedo * sun * transmittance * (1.0 - emission), dot(normal, to_sun) * 0.38);
    indirect_height = vec4(mix(albedo * light * transmittance + inscatter, glow, emission), point.y);
#ifdef FADING
    dither_shift = (mod(rotation_ambient.w + 0.5, 256.0) - 0.5) / 127.0 - 1.0;
#endif
}
#else
void main() {
    // Living tissue lets light through, so even its far side is lit.
    float diffuse = 0.56 + (gl_FrontFacing ? direct.a : -direct.a);
    float sun = diffuse * caustics(beam) * shadow_visibility(beam, indirect_height.a);
#ifdef FADING
    // The R2 sequence spreads thresholds evenly over the pixels.
    highp vec2 pixel = gl_FragCoord.xy;
    highp float threshold = fract(dot(pixel, vec2(0.7548777, 0.5698403))) + dither_shift;
    if (threshold < 0.0 || threshold >= 1.0) discard;
#endif
    gl_FragColor = vec4(to_display(direct.rgb * sun + indirect_height.rgb), 1.0);
}
#endif

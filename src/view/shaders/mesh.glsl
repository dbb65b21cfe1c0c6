// Instanced meshes: plants, or with ENTITY defined, the pieces of entities' models.

varying vec3 world_position;
varying vec3 world_normal;
varying vec3 albedo;
// Emission, gloss, sunlight and ambient light, each from 0 to 1.
varying vec4 shading;
varying vec3 transmittance;
varying vec3 inscatter;
#ifdef ENTITY
varying vec3 model_position;
// The entity's visibility, its hit flash, and the wear of its paint.
varying vec3 entity_state;
#endif

#ifdef VERTEX
#ifdef ENTITY
// An entity's vertices are pulled from a texture, as meshlets.rs explains. `source` is the texture coordinates at which
// the meshlet starts, and the size of its piece in metres.
attribute float vertex_id;
attribute vec3 source;
uniform highp sampler2D meshlets;

vec4 fetch_bytes(float texel) {
    return floor(texture2D(meshlets, source.xy + vec2((vertex_id * 4.0 + texel + 0.5) / 1536.0, 0.0)) * 255.0 + 0.5);
}
#else
attribute vec3 position;
attribute vec3 normal;
// Alpha is how strongly the instance's tint colours the vertex.
attribute vec4 color;
// Emission, gloss, sway and ambient light.
attribute vec4 material;
#endif
attribute vec4 row_x;
attribute vec4 row_y;
attribute vec4 row_z;
attribute vec3 tint;
// Sunlight, ambient light, visibility and flash, as in `MeshInstance`.
attribute vec4 state;

void main() {
#ifdef ENTITY
    vec4 first = fetch_bytes(0.0), second = fetch_bytes(1.0), third = fetch_bytes(2.0), color = fetch_bytes(3.0);
    vec3 position = ((vec3(first.xz, second.x) * 256.0 + vec3(first.yw, second.y)) / 32767.0 - 1.0) * source.z;
    vec3 normal = third.xyz / 127.5 - 1.0;
    vec4 material = vec4(second.zw, third.w, 255.0);
#endif
    vec4 homogeneous = vec4(position, 1.0);
    world_position = vec3(dot(row_x, homogeneous), dot(row_y, homogeneous), dot(row_z, homogeneous));
    world_normal = vec3(dot(row_x.xyz, normal), dot(row_y.xyz, normal), dot(row_z.xyz, normal));
#ifdef ENTITY
    model_position = position;
    entity_state = vec3(state.zw, material.z / 255.0);
#else
    // One swell rolls across the whole reef, and runs up each stalk.
    float swell = cycle * TAU * 110.0 + dot(world_position, vec3(0.23, -0.55, 0.17));
    float flutter = cycle * TAU * 260.0 + dot(world_position, vec3(1.7, 1.3, 2.1));
    vec2 lean = vec2(sin(swell) + 0.2 * sin(flutter), 0.6 * cos(swell + 1.0) + 0.2 * cos(flutter));
    world_position.xz += lean * material.z / 255.0 * length(row_y.xyz);
#endif
    albedo = to_linear(color.rgb) * mix(vec3(1.0), tint, color.a / 255.0);
    shading = vec4(material.xy / 255.0, state.x, state.y * material.w / 255.0);
#ifndef ENTITY
    // A glowing plant is brightest at its tips.
    shading.x = max(shading.x, state.w * ramp(0.55, 1.0, material.w / 255.0));
#endif
    water_transport(world_position, transmittance, inscatter);
    gl_Position = view_projection * vec4(world_position, 1.0);
}
#else
void main() {
    vec3 to_eye = normalize(eye - world_position);
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    float sun = shading.z * caustics(world_position);
    float rim = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    rim *= rim;
#ifdef ENTITY
    float diffuse = max(dot(normal, to_sun) * 0.8 + 0.2, 0.0);
    // A fill light from the eye keeps an enemy readable in any shadow.
    vec3 fill = vec3(0.2) * (1.0 - rim);
    // Paint is stained in patches, and chipped down to rust in the worst of them.
    float stain = texture2D(pattern, model_position.xz * 0.33 + model_position.y * vec2(0.21, -0.29)).g;
    vec3 paint = albedo * (1.0 + (0.5 - stain) * 0.9 * entity_state.z);
    paint = mix(paint, vec3(0.13, 0.05, 0.025), ramp(0.69, 0.71, stain) * entity_state.z);
#else
    sun *= shadow_visibility(world_position);
    // Living tissue lets light through, so even its far side is lit.
    float diffuse = dot(normal, to_sun) * 0.38 + 0.56;
    vec3 fill = vec3(0.2, 0.16, 0.13) * shading.w;
    vec3 paint = albedo;
#endif
    vec3 light = sun_light * sun * diffuse * (0.3 + 0.7 * shading.w) + hemisphere_ambient(normal) * shading.w + fill;
    vec3 color = paint * (light + dynamic_lighting(world_position, normal));
    float specular = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 36.0);
    color += shading.y * (sun_light * sun * specular * 0.7
        + water_color(reflect(-to_eye, normal)) * (0.05 + rim * rim * 0.55));

    color = mix(color * transmittance + inscatter, emissive(albedo * (1.0 - rim * 0.55), transmittance, inscatter),
        shading.x);
#ifdef ENTITY
    // A rim light separates the entity from the background.
    color += water_above * rim * rim * 0.3 * transmittance;
    color += vec3(1.0, 0.85, 0.7) * entity_state.y * (0.35 + rim);
    // As its visibility falls, the entity dissolves into fish-shaped flecks with bright edges.
    vec2 fleck = vec2(model_position.x + model_position.z * 0.8, model_position.y * 2.4 + model_position.z * 0.5)
        * 0.42;
    float grain = texture2D(pattern, fleck + cycle * vec2(90.0, 0.0)).g;
    float margin = entity_state.x * 1.05 - ramp(0.12, 0.88, grain) * 0.86 - 0.1;
    if (margin < 0.0) discard;
    color = mix(water_above * 1.1 * transmittance + inscatter, color, ramp(0.0, 0.07, margin));
#endif
    gl_FragColor = vec4(to_display(color), 1.0);
}
#endif

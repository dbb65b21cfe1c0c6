// A fish swims and is lit here, once for each vertex. Its mesh is 1 long, with its nose towards -Z.

varying vec3 shown;

#ifdef VERTEX
attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
attribute vec4 traits;
// Where it is, and its length.
attribute vec4 place;
// Its velocity, and its bank.
attribute vec4 motion;
// The phase of its tail, its alarm, its variety and the share of the sun that reaches it.
attribute vec4 state;

void main() {
    vec4 own = state / 255.0;
    // A wave runs from the nose to the tail, and grows on the way.
    float along = position.z + 0.5;
    float phase = (own.x - along * 0.7) * TAU;
    float reach = (0.018 + along * along * 0.11) * (1.0 + own.y * 0.5);
    vec3 bent = position + vec3(sin(phase) * reach, 0.0, 0.0);
    vec3 turned = normal + vec3(0.0, 0.0, normal.x * cos(phase) * reach * 4.4);

    vec3 back = -normalize(motion.xyz);
    vec3 level_right = normalize(vec3(back.z, 0.0, -back.x));
    vec3 level_up = cross(back, level_right);
    vec3 right = level_right * cos(motion.w) + level_up * sin(motion.w);
    mat3 frame = mat3(right, cross(back, right), back);
    vec3 point = place.xyz + frame * bent * place.w;
    gl_Position = view_projection * vec4(point, 1.0);

    vec3 to_eye = normalize(eye - point);
    vec3 facing = normalize(frame * turned);
    // Fins are thin enough to be lit alike from either side.
    if (traits.z > 0.0) facing = normalize(to_eye + to_sun * 0.5);

    float gloss = traits.y / 255.0;
    vec3 albedo = linear(color.rgb) * (0.78 + own.z * 0.4);
    vec3 light = sun_light * own.w * (dot(facing, to_sun) * 0.36 + 0.44) + ambient(facing) * (0.5 + 0.5 * own.w);
    vec3 lit = albedo * (light + flare_light(point, facing));
    // Scales are mirrors. A flank flashes when it tips towards the sun, and a startled fish is all flash.
    float glint = pow(max(dot(facing, normalize(to_sun + to_eye)), 0.0), 12.0);
    lit += gloss * (open_water(reflect(-to_eye, facing)) * 0.22 + sun_light * own.w * glint * 0.9);

    vec3 through, veil;
    look_through_water(point, through, veil);
    float flash = own.y * own.y * (0.25 + gloss) * (0.75 + 0.45 * sin(own.x * TAU));
    shown = display(mix(lit * through + veil, shine(albedo, through, veil), traits.x / 255.0) + flash * sqrt(through.b));
}
#else
void main() {
    gl_FragColor = vec4(shown, 1.0);
}
#endif

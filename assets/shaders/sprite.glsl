// Whatever is soft or see-through: halos, bubbles, sand, sparks, beams and shafts of light.

varying vec2 uv;
varying vec4 paint;
// Which shape, and a number that makes each puff and shaft its own.
varying vec2 kind;

#ifdef VERTEX
attribute vec2 corner;
// Its middle, and its radius.
attribute vec4 place;
// From its middle to one end, and its shape.
attribute vec4 stretch;
// As the screen shows it, premultiplied.
attribute vec4 color;

void main() {
    vec3 point = place.xyz;
    if (dot(stretch.xyz, stretch.xyz) > 0.0) {
        point += stretch.xyz * corner.y;
        point += normalize(cross(stretch.xyz, eye - point) + 1e-6) * corner.x * place.w;
    } else {
        point += (eye_right * corner.x + eye_up * corner.y) * place.w;
    }
    gl_Position = view_projection * vec4(point, 1.0);
    uv = corner;
    kind = vec2(floor(stretch.w), fract(stretch.w));
    paint = color * (1.0 - haze(distance(place.xyz, eye) * 0.8));
}
#else
void main() {
    float radius = length(uv);
    float soft = max(1.0 - radius, 0.0);
    float noise = texture2D(pattern, uv * (kind.x > 3.5 ? vec2(0.09, 0.004) : vec2(0.11)) + kind.y + cycle * vec2(6.0, 0.0)).g;
    float cover;
    if (kind.x < 0.5) {
        // A glow.
        cover = soft * soft * (0.45 + soft * soft * 0.9);
    } else if (kind.x < 1.5) {
        // A bubble: a rim and a highlight.
        cover = ramp(1.0, 0.88, radius) * (0.1 + ramp(0.55, 0.92, radius) * 0.75);
        cover += ramp(0.3, 0.1, distance(uv, vec2(-0.3, 0.38)));
    } else if (kind.x < 2.5) {
        // A puff.
        cover = ramp(0.0, 0.8, soft) * ramp(0.1, 0.8, noise + soft * 0.25);
    } else if (kind.x < 3.5) {
        // A streak with a hot core.
        float across = 1.0 - abs(uv.x);
        cover = across * across * (0.5 + across * across) * ramp(1.0, 0.9, abs(uv.y));
    } else if (kind.x > 4.5) {
        // A ring, sharp outside and soft within.
        cover = ramp(1.0, 0.95, radius) * pow(min(radius, 1.0), 9.0);
    } else {
        // A shaft, which fades on its way down.
        cover = ramp(1.0, 0.0, abs(uv.x)) * ramp(-1.0, 0.5, uv.y) * ramp(1.0, 0.75, uv.y);
        cover *= ramp(0.2, 0.8, noise);
    }
    gl_FragColor = paint * cover;
}
#endif

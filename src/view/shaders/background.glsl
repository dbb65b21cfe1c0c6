// The background: open water and the sea's surface overhead, drawn at the far plane wherever nothing opaque was.

varying highp vec3 view_ray;

#ifdef VERTEX
attribute vec2 corner;

void main() {
    gl_Position = vec4(corner, 1.0, 1.0);
    view_ray = cross(eye_up, eye_right) + eye_right * corner.x * tan_half_fov.x + eye_up * corner.y * tan_half_fov.y;
}
#else
void main() {
    highp vec3 exact_direction = normalize(view_ray);
    highp float range = max(surface_height - eye.y, 0.5) / max(exact_direction.y, 0.02);
    highp vec2 surface_point = eye.xz + exact_direction.xz * range;
    vec3 direction = exact_direction;

    vec4 swell = texture2D(pattern, surface_point * 0.019 + cycle * vec2(7.0, 4.0));
    highp vec2 swell_slope = swell.ba;
    vec4 chop = texture2D(pattern, surface_point.yx * 0.053 + swell_slope * 0.09 - cycle * vec2(10.0, 15.0));
    vec2 slope = swell.ba + chop.ab - 1.0;

    // The sky shows through Snell's window, a circle overhead. Outside it, the surface mirrors the depths.
    float tilt = dot(slope, direction.xz);
    float snell_window = ramp(0.3, 0.8, direction.y - tilt * 0.75);
    vec3 color = water_level * (1.15 - 1.15 * snell_window) + water_above * (snell_window * (1.3 + chop.r * 0.25));
    color += (water_above * 0.5 + 0.12) * (linear_step(0.045, 0.005, abs(tilt + 0.16)) * linear_step(0.34, 0.66, chop.g));
    // The sun's glare falls off with the squared distance between two directions. A cosine this near 1 would band.
    vec3 off_sun = safe_normalize(direction + vec3(slope.x, 0.0, slope.y) * 0.5) - to_sun;
    float off_squared = dot(off_sun, off_sun);
    color += sun_light * (exp2(off_squared * -6.9) * 0.4 + exp2(off_squared * -65.0) * 1.8);

    float clarity = (1.0 - fog_amount(range * 0.8 / visibility)) * linear_step(0.04, 0.18, direction.y);
    // Dithering by less than one step of colour keeps the gradient from banding.
    highp vec2 pixel = gl_FragCoord.xy;
    float dither = fract(dot(pixel, vec2(0.7548777, 0.5698403)));
    gl_FragColor = vec4(to_display(mix(water_color(direction), color, clarity)) + (dither - 0.5) / 255.0, 1.0);
}
#endif

// The background: open water and the sea's surface overhead, drawn at the far plane wherever nothing opaque was.

varying vec3 view_ray;

#ifdef VERTEX
attribute vec2 corner;

void main() {
    gl_Position = vec4(corner, 1.0, 1.0);
    view_ray = cross(eye_up, eye_right) + eye_right * corner.x * tan_half_fov.x + eye_up * corner.y * tan_half_fov.y;
}
#else
void main() {
    vec3 direction = normalize(view_ray);
    float range = max(surface_height - eye.y, 0.5) / max(direction.y, 0.02);
    vec2 surface_point = eye.xz + direction.xz * range;

    vec4 swell = texture2D(pattern, surface_point * 0.019 + cycle * vec2(7.0, 4.0));
    vec4 chop = texture2D(pattern, surface_point.yx * 0.053 + swell.ba * 0.09 - cycle * vec2(10.0, 15.0));
    vec2 slope = swell.ba + chop.ab - 1.0;

    // The sky shows through Snell's window, a circle overhead. Outside it, the surface mirrors the depths.
    vec3 refracted = normalize(direction + vec3(slope.x, 0.0, slope.y) * 0.5);
    float tilt = dot(slope, direction.xz);
    float snell_window = ramp(0.3, 0.8, direction.y - tilt * 0.75);
    float sunward = max(dot(refracted, to_sun), 0.0);
    vec3 color = mix(water_level * 1.15, water_above * 1.3, snell_window);
    color += (water_above * 0.5 + 0.12) * ramp(0.05, 0.0, abs(tilt + 0.16)) * ramp(0.3, 0.7, chop.g);
    color += water_above * chop.r * snell_window * 0.25;
    color += sun_light * (pow(sunward, 9.0) * 0.4 + pow(sunward, 90.0) * 1.8);

    color = mix(color, water_color(direction), fog_amount(range * 0.8));
    color = mix(water_color(direction), color, ramp(0.02, 0.2, direction.y));
    // Dithering by less than one step of colour keeps the gradient from banding.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4(to_display(color) + dither / 255.0, 1.0);
}
#endif

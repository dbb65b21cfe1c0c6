//! The aquarium, and the flock on the GPU. Mesa's software driver has compute shaders too.

use std::fs;

use crate::support::window::{GameProcess, Screenshot, VirtualDesktop};

const AQUARIUM: [&str; 7] = ["--window", "400x300", "play", "--mode", "aquarium", "--fish", "6000"];

fn choose_gpu(desktop: &VirtualDesktop, game: &mut GameProcess) {
    game.wait_for("screen: aquarium");
    desktop.keys("Tab Tab Tab Tab Return");
    game.wait_for("screen: sliders");
    desktop.keys("Tab Tab Tab Tab Return");
}

/// Moves a rule's slider, which leaves only the boids on the screen, and puts the sliders away.
fn swim_among_boids(desktop: &VirtualDesktop) {
    desktop.keys("Tab Right shift+Tab shift+Tab shift+Tab shift+Tab shift+Tab Return");
}

/// Counts the pixels with the silver of sardines, in the band of open water where the nearest school is.
fn fish_pixels(shot: &Screenshot) -> usize {
    let band = (132..156).flat_map(|y| (60..185).map(move |x| (x, y)));
    band.filter(|&(x, y)| shot.pixel(x, y)[0] > 130).count()
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn the_gpu_steps_as_the_cpu_does_and_draws_its_own_fish_in_under_60_calls() {
    for interface in ["glx", "egl"] {
        let desktop = VirtualDesktop::start();
        let mut game = desktop.launch(&AQUARIUM, &[("SHOALFIRE_GL", interface)]);
        choose_gpu(&desktop, &mut game);
        assert!(game.wait_for("gpu flock: ").contains("fish differ"));
        swim_among_boids(&desktop);
        game.wait_for("mouse: captured");
        assert_eq!(game.last_logged("gpu flock: refused"), None);
        desktop.wait_to_see("the GPU's fish", |shot| fish_pixels(shot) > 60);
        let calls: u32 = game.last_logged("most draw calls").unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        assert!((20..=60).contains(&calls), "{calls}");
    }
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn a_driver_that_reports_gl_3_1_computes_through_its_extensions() {
    for glsl in ["140", "450"] {
        let desktop = VirtualDesktop::start();
        let versions = [("MESA_GL_VERSION_OVERRIDE", "3.1"), ("MESA_GLSL_VERSION_OVERRIDE", glsl)];
        let mut game = desktop.launch(&AQUARIUM, &versions);
        assert!(game.wait_for("gl: ").starts_with("gl: 3.1 "));
        choose_gpu(&desktop, &mut game);
        let self_test = game.wait_for("gpu flock: ");
        assert!(self_test.contains("fish differ"), "{self_test}");
        swim_among_boids(&desktop);
        game.wait_for("mouse: captured");
        assert_eq!(game.last_logged("gpu flock: refused"), None);
        desktop.wait_to_see("the GPU's fish", |shot| fish_pixels(shot) > 60);
    }
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn without_compute_or_with_a_wrong_result_the_cpu_keeps_the_fish() {
    let desktop = VirtualDesktop::start();
    let old_driver = [("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader")];
    let mut game = desktop.launch(&AQUARIUM, &old_driver);
    choose_gpu(&desktop, &mut game);
    assert!(game.wait_for("gpu flock: refused").contains("OpenGL 4.3"));
    drop(game);

    // A driver that miscompiles: Mesa dumps the sources that it is given, and then reads edited ones in their place.
    let folder = tempfile::tempdir().unwrap();
    let sources = folder.path().to_str().unwrap();
    let mut game = desktop.launch(&AQUARIUM, &[("MESA_SHADER_DUMP_PATH", sources)]);
    choose_gpu(&desktop, &mut game);
    game.wait_for("gpu flock: ");
    drop(game);
    let mut edits = 0;
    for path in fs::read_dir(sources).unwrap().map(|entry| entry.unwrap().path()) {
        let source = fs::read_to_string(&path).unwrap();
        edits += source.matches("sums.weight += weight").count();
        fs::write(path, source.replace("sums.weight += weight", "")).unwrap();
    }
    assert_eq!(edits, 1, "Mesa dumped the steering kernel");
    let mut game = desktop.launch(&AQUARIUM, &[("MESA_SHADER_READ_PATH", sources)]);
    choose_gpu(&desktop, &mut game);
    assert!(game.wait_for("gpu flock: refused").contains("in a test step"));
    desktop.wait_to_see("the processor's fish", |shot| fish_pixels(shot) > 60);
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn shaders_in_a_mod_never_reach_the_driver() {
    let desktop = VirtualDesktop::start();
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("shaders")).unwrap();
    for name in ["water", "fish", "paint", "flock_steer"] {
        fs::write(folder.path().join(format!("shaders/{name}.glsl")), "this would not compile").unwrap();
    }
    let mut game = desktop.launch(&[&AQUARIUM[..], &["--assets", folder.path().to_str().unwrap()]].concat(), &[]);
    choose_gpu(&desktop, &mut game);
    let self_test = game.wait_for("gpu flock: ");
    assert!(self_test.contains("fish differ") && !self_test.contains("refused"), "{self_test}");
    desktop.wait_to_see("the fish", |shot| fish_pixels(shot) > 60);
}

/// Mesa's other software driver has no multisampling.
#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn a_driver_that_refuses_the_canvas_is_given_a_simpler_one() {
    let desktop = VirtualDesktop::start();
    let arguments = [&["--window", "320x180", "play", "--mode", "aquarium", "--fish", "2000"], &crate::TEST_ASSETS[..]];
    let mut game = desktop.launch(&arguments.concat(), &[("GALLIUM_DRIVER", "softpipe"), ("SHOALFIRE_GL", "egl")]);
    assert_eq!(game.wait_for("canvas: "), "canvas: refused 320x180 with 4 samples");
    assert_eq!(game.wait_for("canvas: "), "canvas: made 320x180 with 0 samples");
    game.wait_until_logged("screen: aquarium");
    desktop.wait_to_see("the sea", |shot| matches!(shot.pixel(10, 30), [0..=110, 90..=230, 140..=255]));
}

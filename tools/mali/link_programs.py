"""Links the shader programs on standard input, a JSON list of [vertex, fragment], in a windowless OpenGL ES context.

It runs on an emulated arm64, where Mesa's Mali driver prints each shader's statistics on standard error.
"""

import ctypes
import json
import sys

EGL_PLATFORM_SURFACELESS = 0x31DD
EGL_CONTEXT_CLIENT_VERSION, EGL_NONE = 0x3098, 0x3038
GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_LINK_STATUS = 0x8B31, 0x8B30, 0x8B82

egl = ctypes.CDLL("libEGL.so.1")
gl = ctypes.CDLL("libGLESv2.so.2")


def make_context() -> None:
    egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = ctypes.c_void_p
    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS, None, None))
    egl.eglInitialize(display, None, None)
    attributes = (ctypes.c_int * 3)(EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE)
    context = ctypes.c_void_p(egl.eglCreateContext(display, None, None, attributes))
    if not context or not egl.eglMakeCurrent(display, None, None, context):
        sys.exit(f"EGL made no context: error {egl.eglGetError():#x}")


def link(vertex: str, fragment: str) -> None:
    program = gl.glCreateProgram()
    log = ctypes.create_string_buffer(4096)
    for kind, source in [(GL_VERTEX_SHADER, vertex), (GL_FRAGMENT_SHADER, fragment)]:
        shader = gl.glCreateShader(kind)
        gl.glShaderSource(shader, 1, ctypes.byref(ctypes.c_char_p(source.encode())), None)
        gl.glCompileShader(shader)
        gl.glGetShaderInfoLog(shader, len(log), None, log)
        print(log.value.decode(), end="", file=sys.stderr, flush=True)
        gl.glAttachShader(program, shader)
    gl.glLinkProgram(program)
    is_linked = ctypes.c_int()
    gl.glGetProgramiv(program, GL_LINK_STATUS, ctypes.byref(is_linked))
    if not is_linked:
        gl.glGetProgramInfoLog(program, len(log), None, log)
        sys.exit(log.value.decode())
    print("linked", file=sys.stderr, flush=True)


if __name__ == "__main__":
    make_context()
    for stages in json.load(sys.stdin):
        link(*stages)

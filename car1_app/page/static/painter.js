// Draws layers of boxes, cylinders and capsules with WebGL, lit by a sun that casts shadows.
import { axesOf } from "./camera.js";
import { MESHES } from "./meshes.js";

// A shape is a row of floats, as in shapes.py: centre, three rows of rotation, half sizes, a capsule's half length, colour.
const VERTEX_PARTS = [3, 3, 1];
const SHAPE_PARTS = [3, 3, 3, 3, 4, 3];
const SHADOW_PX = 2048;
const SUN = axesOf(0.75, 1.05).flat();

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
layout(location = 2) in float end;
layout(location = 3) in vec3 centre;
layout(location = 4) in mat3 rows;
layout(location = 7) in vec4 size;
layout(location = 8) in vec3 paint;
uniform mat3 axes, sun;
uniform vec3 eye;
uniform vec4 lens;   // the focal length across and upward, the near and far planes
uniform vec4 sunlit; // the centre and radius of what casts shadows
uniform bool fromSun;
out vec3 shade, light, inShadowMap;
void main() {
  vec3 at = centre + (corner * size.xyz + vec3(0, 0, end * size.w)) * rows;
  vec3 facing = normal * rows, seen = (at - eye) * axes;
  shade = paint * (0.7 + 0.07 * facing.z + 0.04 * facing.x);
  light = paint * vec3(0.31, 0.29, 0.25) * max(-dot(facing, sun[2]), 0.0);
  // Moved off the surface by a texel or two, so that it does not shadow itself.
  inShadowMap = (at + facing * sunlit.w * 0.002 - sunlit.xyz) * sun / sunlit.w * 0.5 + 0.5;
  float depth = (seen.z * (lens.w + lens.z) - 2.0 * lens.w * lens.z) / (lens.w - lens.z);
  gl_Position = fromSun ? vec4((at - sunlit.xyz) * sun / sunlit.w, 1) : vec4(seen.xy * lens.xy, depth, seen.z);
}`;
const DEPTH_SHADER = `#version 300 es
void main() {}`;
const COLOUR_SHADER = `#version 300 es
precision highp float;
uniform highp sampler2DShadow shadows;
in vec3 shade, light, inShadowMap;
out vec4 colour;
void main() {
  float lit = textureOffset(shadows, inShadowMap, ivec2(1, 0)) + textureOffset(shadows, inShadowMap, ivec2(-1, 1))
    + textureOffset(shadows, inShadowMap, ivec2(0, -1));
  colour = vec4(shade + light * lit / 3.0, 1);
}`;

const sum = (parts) => parts.reduce((a, b) => a + b);

export class Painter {
  #batches = new Map(); // by layer and mesh
  #finished = null;

  constructor(gl) {
    this.gl = gl;
    [this.depthProgram, this.colourProgram] = [DEPTH_SHADER, COLOUR_SHADER].map((source) => this.#program(source));
    const shadows = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PX, SHADOW_PX);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadows, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
  }

  // `layers` has, for each layer, a Float32Array of shapes for each mesh.
  paint(layers, camera, [west, south, east, north]) {
    const { gl } = this;
    for (const [layer, shapes] of Object.entries(layers)) {
      for (const mesh in MESHES) this.#load(`${layer} ${mesh}`, mesh, shapes[mesh]);
    }
    const { clientWidth, clientHeight, width, height } = gl.canvas;
    const radius = Math.hypot(east - west, north - south) / 2 + 1;
    const draw = (program, target, ...viewport) => {
      const uniform = (name) => gl.getUniformLocation(program, name);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.viewport(0, 0, ...viewport);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.useProgram(program);
      gl.uniformMatrix3fv(uniform("axes"), false, camera.axes.flat());
      gl.uniformMatrix3fv(uniform("sun"), false, SUN);
      gl.uniform3fv(uniform("eye"), camera.eye);
      const focal = [clientWidth, clientHeight].map((px) => (2 * camera.focalPx) / px);
      gl.uniform4f(uniform("lens"), ...focal, camera.distance / 10, 2 * (camera.distance + radius));
      gl.uniform4f(uniform("sunlit"), (west + east) / 2, (south + north) / 2, 0, radius);
      gl.uniform1i(uniform("fromSun"), target !== null);
      for (const { vertices, vertexCount, shapes } of this.#batches.values()) {
        if (!shapes?.length) continue;
        gl.bindVertexArray(vertices);
        gl.drawArraysInstanced(gl.TRIANGLES, 0, vertexCount, shapes.length / sum(SHAPE_PARTS));
      }
    };
    draw(this.depthProgram, this.shadowTarget, SHADOW_PX, SHADOW_PX);
    draw(this.colourProgram, null, width, height);
    gl.deleteSync(this.#finished);
    this.#finished = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  // Whether the last frame is still being painted.
  get busy() {
    return this.#finished && this.gl.getSyncParameter(this.#finished, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED;
  }

  #load(key, mesh, shapes) {
    const { gl } = this;
    if (!this.#batches.has(key)) {
      const vertices = gl.createVertexArray();
      gl.bindVertexArray(vertices);
      this.#attributes(VERTEX_PARTS, 0, 0);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(MESHES[mesh]), gl.STATIC_DRAW);
      const buffer = this.#attributes(SHAPE_PARTS, VERTEX_PARTS.length, 1);
      this.#batches.set(key, { vertices, buffer, vertexCount: MESHES[mesh].length / sum(VERTEX_PARTS) });
    }
    const batch = this.#batches.get(key);
    if (shapes && shapes !== batch.shapes) {
      gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, shapes, gl.DYNAMIC_DRAW);
    }
    batch.shapes = shapes;
  }

  #attributes(parts, firstLocation, divisor) {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    parts.forEach((floats, i) => {
      gl.enableVertexAttribArray(firstLocation + i);
      gl.vertexAttribPointer(firstLocation + i, floats, gl.FLOAT, false, 4 * sum(parts), 4 * sum([0, ...parts.slice(0, i)]));
      gl.vertexAttribDivisor(firstLocation + i, divisor);
    });
    return buffer;
  }

  #program(fragmentSource) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentSource]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }
}

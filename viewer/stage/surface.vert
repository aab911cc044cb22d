// All but the flashlight is lit here, by vertex, which a software renderer can afford.
// stage.hpp describes the uniforms.
uniform mat4 to_screen;
uniform mat4 to_beam;
uniform vec4 eye, torch, ambient, moon, fog, spirit, held, air;

in vec4 vertex;
in vec2 uv0;
#ifdef PANEL
in vec4 colour;
#else
in vec3 normal;
in vec4 uv1;
in vec3 uv2;
#endif

out vec2 uv;
out vec4 tint;
out vec4 light;  // w: how squarely it faces the flashlight. For the sky: the way from the moon.
out vec4 haze;
out vec4 in_beam;

const vec3 moonlight = vec3(0.50, 0.68, 1.0);
const vec3 spirit_light = vec3(0.55, 0.85, 1.0);

// The colour of thick air, looking along a direction. The sky has it too, so far things melt in.
vec3 air_toward(vec3 ray) {
  float halo = max(dot(ray, moon.xyz), 0.0);
  halo *= halo;
  return fog.rgb * (1.0 - 0.55 * clamp(ray.z, 0.0, 1.0) + moon.w * halo * (0.9 + 2.6 * halo * halo * halo));
}

void main() {
  uv = uv0;
#if defined(PANEL)
  tint = colour;
  gl_Position = to_screen * vec4(vertex.xy, 0.0, 1.0);
#elif defined(SHADOW)
  gl_Position = to_screen * vertex;
#elif defined(HELD)
  // Held things have a lens of their own, and depths in front of everything else.
  gl_Position = vec4(vertex.xy * held.xy, vertex.z * (1.0 + 0.01 * vertex.z), -vertex.z);
  float key = max(dot(normal, normalize(vec3(-0.25, 0.65, 0.7))), 0.0);
  float rim = 1.0 - abs(dot(normal, normalize(vertex.xyz)));
  vec3 lit = held.z * (0.10 + 0.9 * key * key) * vec3(1.0, 0.92, 0.78) + 0.10 * moonlight * rim * rim;
  tint = vec4(uv1.rgb * sqrt(lit + uv2 + air.y), 1.0);
#else
  vec3 at = vertex.xyz;
#ifdef SKY
  at = eye.xyz + at * fog.w * 1.5;
#endif
#ifdef CUTOUT
  at.xy += uv1.a * vec2(0.07, 0.04) * sin(eye.w * 1.3 + at.x * 0.7 + at.y * 0.5);
#endif
#ifdef VAPOUR
  at.xy += uv2.x * vec2(sin(eye.w * 0.21 + uv2.y), cos(eye.w * 0.17 + uv2.y));
#endif
#if defined(VAPOUR) || defined(GLOW)
  at.xy += uv2.z * normalize(vec2(at.y - eye.y, eye.x - at.x) + 1e-4);
#endif
  gl_Position = to_screen * vec4(at, 1.0);
  in_beam = to_beam * vec4(at, 1.0);
  tint = uv1;
  float apart = distance(at, eye.xyz);
  vec3 ray = (at - eye.xyz) / apart;
  float depth = min(apart / fog.w, 1.0);
  haze = vec4(air_toward(ray), depth * (2.0 - depth) * (0.45 + 0.55 * depth));
#ifdef SKY
  light.xyz = ray - moon.xyz;
#endif
#ifdef LIT
  float billow = sin(at.x * 0.33 + eye.w * 0.31 + 1.7 * sin(at.y * 0.21)) * sin(at.y * 0.29 - eye.w * 0.23);
  float low = clamp(1.0 - (at.z - air.x) / (1.5 + 0.6 * billow), 0.0, 1.0);
  float mist = ambient.w * low * (0.62 + 0.38 * billow) * smoothstep(2.0, 14.0, apart);
  haze.rgb *= 1.0 + 1.25 * mist * (1.0 - depth * depth);
  haze.a = mix(haze.a, 1.0, mist);

  float flicker = 0.9 + 0.1 * sin(eye.w * 9.0 + at.x * 0.4) * sin(eye.w * 5.3 + at.y * 0.4);
  vec3 to_spirit = spirit.xyz - at;
  float dapple = 0.7 + 0.45 * sin(at.x * 0.9 + 2.0 * sin(at.y * 0.6)) * sin(at.y * 0.8 + 1.5 * sin(at.x * 0.5));
  light.rgb = ambient.rgb * (0.75 + 0.25 * normal.z + 0.15 * normal.x) + uv2 * flicker +
              moonlight * moon.w * dapple * max(dot(normal, moon.xyz), 0.0) +
              spirit_light * spirit.w / (1.0 + 0.6 * dot(to_spirit, to_spirit)) +
              air.y * (0.5 + abs(dot(normal, ray))) * 6.0 / (1.0 + 0.03 * apart * apart);
  light.w = torch.w * (0.35 + 0.65 * abs(dot(normal, normalize(torch.xyz - at))));
#endif
#ifdef VAPOUR
  // Banks of mist thin out as they are walked into.
  if (uv2.x > 0.0) tint.a *= smoothstep(2.0, 7.0, apart) * (1.0 - depth);
#endif
#ifdef GLOW
  tint.a *= mix(1.0 - depth * depth, 1.0, uv2.x);
#endif
#endif
}

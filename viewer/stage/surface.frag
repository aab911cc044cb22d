uniform sampler2D picture;
uniform sampler2DShadow shadow_map;
uniform vec4 beam, screen, edge;

in vec2 uv;
in vec4 tint;
in vec4 light;
in vec4 haze;
in vec4 in_beam;
out vec4 pixel;

const vec3 bulb = vec3(1.0, 0.90, 0.70);
const vec3 sand = vec3(0.80, 0.70, 0.55);

// Darkens the corners, applies the brightness setting, and dithers the dark gradients.
vec3 finish(vec3 colour) {
  vec2 aside = gl_FragCoord.xy * screen.xy - 1.0;
  colour = mix(colour, edge.rgb, min(edge.a * dot(aside, aside), 1.0));
  float grain = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  return colour * screen.z / (1.0 + (screen.z - 1.0) * min(colour, 1.0)) + (grain - 0.5) / 128.0;
}

void main() {
#if defined(SHADOW)
#ifdef LEAFY
  if (texture(picture, uv).a < 0.5) discard;
#endif
  pixel = vec4(1.0);
#else
  vec4 texel = texture(picture, uv);
#if defined(PANEL)
  pixel = tint * texel;
#elif defined(HELD)
  if (texel.a < 0.5) discard;
  pixel = vec4(texel.rgb / texel.a * tint.rgb * sqrt(screen.z), 1.0);
#elif defined(GLOW)
  pixel = vec4(tint.rgb * (tint.a * texel.a), 0.0);
#elif defined(VAPOUR)
  float cover = tint.a * texel.a;
  if (cover < 0.004) discard;
  pixel = vec4(tint.rgb * texel.rgb * tint.a, cover);
#else
  // The shadow map is twice as wide as the beam, so `off` is 1 at the beam's rim.
  float ahead = max(in_beam.w, 0.01);
  vec3 mapped = in_beam.xyz / ahead;
  float off = 4.0 * dot(mapped.xy, mapped.xy);
  float spill = 1.0 / (1.0 + 0.55 * off);
  float along = ahead * beam.x;
  vec3 scatter = bulb * (beam.y * spill * spill * min(along * 1.5, 1.0));
#ifdef SKY
  float from_moon = dot(light.xyz, light.xyz);
  float moon = smoothstep(0.0019, 0.0015, from_moon) * (0.6 - 2.0 * min(texel.b, 0.1)) + 0.3 / (1.0 + 160.0 * from_moon);
  pixel = vec4(finish(haze.rgb + texel.rgb * tint.rgb + moon * vec3(0.9, 0.93, 0.9) + scatter), 1.0);
#else
#if defined(CUTOUT)
  if (texel.a < 0.4) discard;
  vec3 albedo = texel.rgb / texel.a * tint.rgb;
#elif defined(GROUND)
  // Red is trodden earth, green is the forest floor, and blue frays the border between them.
  float trodden = smoothstep(0.35, 0.65, tint.a + 0.9 * (texel.b - 0.5));
  vec3 albedo = mix(tint.rgb * texel.g, sand * texel.r, trodden);
#else
  vec3 albedo = texel.rgb * tint.rgb;
#endif
  float unshadowed = texture(shadow_map, vec3(mapped.xy * vec2(0.5, -0.5) + 0.5,
                                              (in_beam.z - 0.02 / ahead - 0.002) / ahead * 0.5 + 0.5));
  unshadowed = mix(unshadowed, 1.0, smoothstep(2.5, 4.0, off));
  float cone = smoothstep(1.15, 0.7, off) * (1.0 + 0.7 * smoothstep(0.45, 0.0, off)) + 0.55 * spill * sqrt(spill);
  float lamp = light.w * cone * unshadowed * smoothstep(1.3, 0.65, along) / (1.0 + 5.0 * along * along);
  vec3 lit = light.rgb + bulb * lamp;
  vec3 colour = albedo * sqrt(lit / (1.0 + 0.3 * lit.g));
  pixel = vec4(finish(mix(colour, haze.rgb, haze.a / (1.0 + lamp)) + scatter), 1.0);
#endif
#endif
#endif
}

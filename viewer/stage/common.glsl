// One variant is defined: SOLID, CUTOUT, GROUND, SKY, VAPOUR, GLOW, HELD, SHADOW or PANEL.
#if defined(SOLID) || defined(CUTOUT) || defined(GROUND)
#define LIT
#endif


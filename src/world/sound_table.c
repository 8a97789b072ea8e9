#include "base/words.h"
#include "world/sounds.h"

// clang-format off
#define ONCE(category) PLAYED_ONCE, CATEGORY_##category
#define LOOP(category) PLAYED_LOOPING, CATEGORY_##category
#define ENGINE PLAYED_BY_ENGINES, CATEGORY_MACHINES
#define L(kind, loudness, hertz, ...) {WAVE_##kind, .level = (float)(loudness), .frequency = (hertz), __VA_ARGS__}
#define DIES(seconds) .decay = (float)(seconds)
#define AT(seconds) .start = (float)(seconds)
#define SWELLS(seconds) .attack = (float)(seconds)
#define GLIDES(multiple) .glide = (float)(multiple)
#define SHAPE(number) .shape = (float)(number)
#define THROBS(hertz, depth) .throb = (float)(hertz), .throb_depth = (float)(depth)
#define PLAYS(tune, seconds) .notes = (tune), .beat = (float)(seconds)
#define ROW(id, key, title, kin, how, seconds, peak, range, ...) [SOUND_##id] = {key, title, kin, how, (float)(seconds), (float)(peak), range, {__VA_ARGS__}}

static const Sound sounds[SOUND_COUNT] = {
    ROW(PLACE, "Place", N_("Brick placed"), "place plant snap", ONCE(BUILDING), 0.16, 0.7, 900,
        L(HISS, 1, 3200, DIES(0.03), SHAPE(3)), L(SINE, 0.6, 760, DIES(0.07), GLIDES(0.7)),
        L(HISS, 0.9, 2100, DIES(0.05), AT(0.028), SHAPE(5)), L(SINE, 0.5, 240, DIES(0.1), AT(0.028), GLIDES(0.7))),
    ROW(REMOVE, "Remove", N_("Brick removed"), "remove delete pop cork", ONCE(BUILDING), 0.25, 0.65, 900,
        L(SINE, 1, 330, DIES(0.11), GLIDES(3.2)), L(HISS, 0.5, 2600, DIES(0.03), SHAPE(2)),
        L(POPS, 0.5, 2400, DIES(0.2), AT(0.04), SHAPE(70))),
    ROW(PAINT, "Paint", N_("Spray"), "paint spray hiss steam hydraulic", ONCE(BUILDING), 0.3, 0.35, 600,
        L(HISS, 1, 5200, DIES(0.28), SWELLS(0.03), GLIDES(0.75), SHAPE(1.5))),
    ROW(RESIZE, "Resize", N_("Stretch"), "resize stretch boing spring jump", ONCE(BUILDING), 0.25, 0.5, 700,
        L(REED, 1, 210, DIES(0.24), GLIDES(2.6), THROBS(42, 0.6)), L(HISS, 0.5, 2800, DIES(0.03), SHAPE(3))),
    ROW(FIT, "Fit", N_("Ratchet"), "ratchet wrench handbrake crank", ONCE(BUILDING), 0.22, 0.5, 700,
        L(HISS, 1, 2500, DIES(0.03), SHAPE(6), PLAYS("0124", 0.04)), L(BELL, 0.15, 1500, DIES(0.09), AT(0.12))),
    ROW(EQUIP, "Equip", N_("Tool in hand"), "equip holster pickup", ONCE(BUILDING), 0.12, 0.25, 300,
        L(HISS, 1, 900, DIES(0.1), SWELLS(0.02), GLIDES(2.5), SHAPE(2)), L(SINE, 0.3, 620, DIES(0.05), AT(0.03))),

    ROW(STEP_PLASTIC, "StepPlastic", N_("Step on plastic"), "footstep", ONCE(STEPS), 0.12, 0.32, 700,
        L(HISS, 1, 1500, DIES(0.04), SHAPE(3)), L(SINE, 0.7, 260, DIES(0.08), GLIDES(0.7))),
    ROW(STEP_GRASS, "StepGrass", N_("Step on grass"), "grass turf foliage thatch canvas stripes wicker", ONCE(STEPS), 0.2, 0.22, 600,
        L(HISS, 0.5, 2600, DIES(0.18), SWELLS(0.02), SHAPE(0.8)), L(RUMBLE, 1, 220, DIES(0.1))),
    ROW(STEP_STONE, "StepStone", N_("Step on stone"), "concrete", ONCE(STEPS), 0.12, 0.32, 700,
        L(HISS, 1, 2400, DIES(0.05), SHAPE(1.5)), L(RUMBLE, 0.8, 380, DIES(0.06)), L(POPS, 0.2, 4000, DIES(0.1), SHAPE(200))),
    ROW(STEP_WOOD, "StepWood", N_("Step on wood"), "wood plank board parquet slats logs panelling grain bark shingles timber knock", ONCE(STEPS), 0.18, 0.36, 750,
        L(SINE, 1, 165, DIES(0.15), GLIDES(0.85)), L(HISS, 0.9, 620, DIES(0.09), SHAPE(7))),
    ROW(STEP_METAL, "StepMetal", N_("Step on metal"), "corrugated seamed riveted tread iron", ONCE(STEPS), 0.3, 0.3, 850,
        L(BELL, 1, 410, DIES(0.28)), L(HISS, 0.7, 3400, DIES(0.03), SHAPE(2))),
    ROW(STEP_GLASS, "StepGlass", N_("Step on glass"), "glass glazed", ONCE(STEPS), 0.18, 0.22, 700,
        L(BELL, 1, 1900, DIES(0.16)), L(SINE, 0.6, 300, DIES(0.05))),
    ROW(STEP_SNOW, "StepSnow", N_("Step on snow or gravel"), "snow gravel crunch", ONCE(STEPS), 0.25, 0.28, 600,
        L(POPS, 1, 1700, DIES(0.24), SWELLS(0.03), SHAPE(700)), L(RUMBLE, 0.6, 300, DIES(0.12))),
    ROW(SPLASH, "Splash", N_("Splash"), "splash water drip bubble", ONCE(STEPS), 0.7, 0.45, 900,
        L(HISS, 1, 1100, DIES(0.65), SWELLS(0.03), GLIDES(2.5), SHAPE(0.9)), L(SINE, 0.25, 420, DIES(0.07), AT(0.06), GLIDES(2), PLAYS("05.9.2", 0.055))),

    ROW(THUD, "Thud", N_("Thud"), "thud thump impact land punch drum kick", ONCE(MACHINES), 0.3, 0.8, 1800,
        L(SINE, 1, 120, DIES(0.26), GLIDES(0.45)), L(RUMBLE, 0.8, 600, DIES(0.14)), L(HISS, 0.4, 1500, DIES(0.04), SHAPE(2))),
    ROW(CLANG, "Clang", N_("Clang"), "clang metal anvil clank gong", ONCE(MACHINES), 0.9, 0.7, 2200,
        L(BELL, 1, 290, DIES(0.85)), L(BELL, 0.5, 437, DIES(0.5)), L(HISS, 0.9, 2200, DIES(0.08), SHAPE(1))),
    ROW(CLATTER, "Clatter", N_("Clatter"), "clatter break crash shatter debris death", ONCE(MACHINES), 0.9, 0.6, 1400,
        L(POPS, 1, 2300, DIES(0.85), SHAPE(110)), L(POPS, 0.8, 1100, DIES(0.7), SHAPE(60)), L(SINE, 0.3, 190, DIES(0.12), GLIDES(0.6))),
    ROW(DOOR, "Door", N_("Door"), "door_ hatch gate drawer", ONCE(MACHINES), 0.5, 0.55, 700,
        L(HISS, 0.7, 2200, DIES(0.03), SHAPE(5)), L(SAW, 0.15, 310, DIES(0.3), AT(0.03), SWELLS(0.08), GLIDES(1.5), THROBS(38, 0.8)),
        L(SINE, 1, 110, DIES(0.2), AT(0.24), GLIDES(0.7)), L(HISS, 0.6, 700, DIES(0.08), AT(0.24), SHAPE(4))),
    ROW(PRESS, "Press", N_("Button pressed"), "button press keyboard", ONCE(MACHINES), 0.08, 0.45, 400,
        L(HISS, 1, 2000, DIES(0.025), SHAPE(4)), L(SINE, 0.5, 520, DIES(0.06), GLIDES(0.8))),
    ROW(RELEASE, "Release", N_("Button let go"), "release", ONCE(MACHINES), 0.08, 0.35, 400,
        L(HISS, 1, 2900, DIES(0.02), SHAPE(4)), L(SINE, 0.4, 700, DIES(0.05), GLIDES(1.2))),
    ROW(SWITCH, "Switch", N_("Switch"), "switch lever toggle latch lock", ONCE(MACHINES), 0.15, 0.5, 400,
        L(HISS, 1, 1700, DIES(0.03), SHAPE(5), PLAYS("05", 0.045)), L(SINE, 0.6, 210, DIES(0.08), AT(0.045))),
    ROW(HORN, "Horn", N_("Horn"), "horn honk trumpet whistle", ONCE(MACHINES), 0.6, 0.6, 2500,
        L(SAW, 1, 349, SWELLS(0.02)), L(SAW, 0.9, 440, SWELLS(0.02))),

    ROW(PISTOL, "Pistol", N_("Pistol"), "pistol smg gun shot", ONCE(WEAPONS), 0.3, 0.7, 3000,
        L(HISS, 1, 2200, DIES(0.1), GLIDES(0.5), SHAPE(0.7)), L(SINE, 0.8, 260, DIES(0.1), GLIDES(0.3)), L(RUMBLE, 0.25, 900, DIES(0.3))),
    ROW(RIFLE, "Rifle", N_("Rifle"), "rifle", ONCE(WEAPONS), 0.45, 0.75, 3500,
        L(HISS, 1, 1600, DIES(0.13), GLIDES(0.5), SHAPE(0.6)), L(SINE, 0.9, 180, DIES(0.13), GLIDES(0.3)), L(RUMBLE, 0.35, 700, DIES(0.45))),
    ROW(CANNON, "Cannon", N_("Heavy gun"), "cannon sniper magnum", ONCE(WEAPONS), 0.9, 0.9, 4000,
        L(HISS, 1, 1300, DIES(0.18), GLIDES(0.4), SHAPE(0.5)), L(SINE, 1, 130, DIES(0.25), GLIDES(0.3)), L(RUMBLE, 0.6, 600, DIES(0.9), GLIDES(0.3))),
    ROW(SHOTGUN, "Shotgun", N_("Shotgun"), "shotgun musket", ONCE(WEAPONS), 0.6, 0.85, 3500,
        L(RUMBLE, 1, 3000, DIES(0.5), GLIDES(0.1)), L(SINE, 0.7, 140, DIES(0.2), GLIDES(0.35))),
    ROW(LASER, "Laser", N_("Laser"), "laser plasma zap pulse teleport scifi", ONCE(WEAPONS), 0.3, 0.5, 2500,
        L(SAW, 1, 1700, DIES(0.28), GLIDES(0.08)), L(SINE, 0.6, 850, DIES(0.2), GLIDES(0.2))),
    ROW(BOW, "Bow", N_("Bow"), "bow arrow twang", ONCE(WEAPONS), 0.35, 0.5, 1000,
        L(SAW, 1, 150, DIES(0.25), GLIDES(0.85)), L(HISS, 0.5, 3000, DIES(0.3), SWELLS(0.03), GLIDES(0.4), SHAPE(3))),
    ROW(LAUNCH, "Launch", N_("Launch"), "launch rocket missile firework", ONCE(WEAPONS), 1, 0.75, 3000,
        L(SINE, 1, 110, DIES(0.2), GLIDES(0.5)), L(HISS, 0.8, 600, DIES(0.95), SWELLS(0.05), GLIDES(4), SHAPE(1))),
    ROW(SWISH, "Swish", N_("Swish"), "swish swing whoosh sword throw", ONCE(WEAPONS), 0.3, 0.4, 600,
        L(HISS, 1, 500, DIES(0.3), SWELLS(0.09), GLIDES(6), SHAPE(2.5))),
    ROW(EXPLOSION, "Explosion", N_("Explosion"), "explo boom bomb grenade thunder", ONCE(WEAPONS), 2, 0.95, 4000,
        L(RUMBLE, 1, 1600, DIES(2), GLIDES(0.03)), L(SINE, 0.7, 80, DIES(0.9), GLIDES(0.35)), L(POPS, 0.25, 1800, DIES(1.6), AT(0.15), SHAPE(60))),
    ROW(RELOAD, "Reload", N_("Reload"), "reload cock ammo", ONCE(WEAPONS), 0.5, 0.4, 500,
        L(HISS, 1, 1500, DIES(0.05), SHAPE(5), PLAYS("0..38", 0.09)), L(BELL, 0.2, 900, DIES(0.1), AT(0.36))),
    ROW(HIT, "Hit", N_("Hit"), "hitmark target", ONCE(WEAPONS), 0.1, 0.4, 600,
        L(SINE, 1, 1760, DIES(0.09)), L(HISS, 0.6, 4000, DIES(0.02), SHAPE(2))),
    ROW(HURT, "Hurt", N_("Hurt"), "hurt damage pain", ONCE(WEAPONS), 0.25, 0.6, 600,
        L(REED, 1, 220, DIES(0.22), GLIDES(0.45)), L(RUMBLE, 0.7, 900, DIES(0.08))),
    ROW(HEAL, "Heal", N_("Healing"), "heal magic powerup sparkle", ONCE(WEAPONS), 0.7, 0.35, 600,
        L(SINE, 1, 523, DIES(0.4), SWELLS(0.01), PLAYS("047cg", 0.06))),

    ROW(CLICK, "Click", N_("Click"), "click tick", ONCE(INTERFACE), 0.06, 0.22, 400,
        L(SINE, 1, 1050, DIES(0.05), GLIDES(0.8)), L(HISS, 0.5, 3500, DIES(0.012), SHAPE(3))),
    ROW(BEEP, "Beep", N_("Beep"), "beep keypad blip notif", ONCE(INTERFACE), 0.2, 0.25, 600,
        L(SINE, 1, 880, DIES(0.2), SWELLS(0.005))),
    ROW(BUZZ, "Buzz", N_("Buzzer"), "buzz error wrong fail deny denied lose", ONCE(INTERFACE), 0.3, 0.22, 600,
        L(REED, 1, 156, DIES(0.2), SWELLS(0.005), PLAYS("30", 0.09))),
    ROW(CHIME, "Chime", N_("Chime"), "chime goal coin success correct checkpoint", ONCE(INTERFACE), 0.7, 0.3, 800,
        L(SINE, 1, 784, DIES(0.55), PLAYS("05", 0.09)), L(SINE, 0.2, 2352, DIES(0.2), PLAYS("05", 0.09))),
    ROW(BELL, "Bell", N_("Bell"), "bell doorbell ding elevator", ONCE(INTERFACE), 2, 0.45, 1500,
        L(BELL, 1, 660, DIES(2))),
    ROW(FANFARE, "Fanfare", N_("Fanfare"), "fanfare complete victory _win cheer tada", ONCE(INTERFACE), 1.6, 0.4, 1500,
        L(REED, 1, 392, DIES(0.35), SWELLS(0.01), PLAYS("047c.7", 0.11)), L(REED, 0.7, 392, DIES(0.95), AT(0.66), SWELLS(0.01), PLAYS("47c", 0.001)),
        L(SINE, 0.8, 196, DIES(0.9), PLAYS("0.....0", 0.11))),

    ROW(FIRE, "Fire", N_("Fire"), "fire fireplace campfire torch burn flame lava", LOOP(AMBIENCE), 4, 0.5, 400,
        L(RUMBLE, 0.3, 260, THROBS(0.75, 0.4)), L(POPS, 1, 2600, SHAPE(9)), L(POPS, 0.6, 1100, SHAPE(5)), L(HISS, 0.04, 5000, SHAPE(0.7))),
    ROW(WATER, "Water", N_("Water"), "water river stream fountain ocean wave lake", LOOP(AMBIENCE), 4, 0.4, 400,
        L(HISS, 0.5, 1300, SHAPE(0.7), THROBS(0.5, 0.3)), L(POPS, 0.7, 900, SHAPE(90)), L(POPS, 0.5, 1500, SHAPE(120))),
    ROW(RAIN, "Rain", N_("Rain"), "_rain storm shower static", LOOP(AMBIENCE), 4, 0.4, 600,
        L(HISS, 0.6, 4200, SHAPE(0.5)), L(POPS, 0.8, 3000, SHAPE(260)), L(RUMBLE, 0.3, 500)),
    ROW(WIND, "Wind", N_("Wind"), "wind cave desert blizzard amb", LOOP(AMBIENCE), 6, 0.4, 600,
        L(HISS, 1, 380, SHAPE(3), THROBS(1 / 6.0, 0.6)), L(HISS, 0.5, 720, SHAPE(7), THROBS(0.5, 0.8)), L(RUMBLE, 0.6, 140)),
    ROW(BIRDS, "Birds", N_("Birds"), "birds_ birdsong forest jungle nature meadow", LOOP(AMBIENCE), 6, 0.25, 600,
        L(SINE, 1, 2500, DIES(0.12), SWELLS(0.02), GLIDES(1.5), PLAYS("00.4..............2222...........57.......", 0.13)),
        L(SINE, 0.6, 3900, DIES(0.3), SWELLS(0.04), GLIDES(0.6), THROBS(34, 0.7), PLAYS("....0.2........0.", 0.33))),
    ROW(CRICKETS, "Crickets", N_("Crickets"), "cricket night_ insect swamp", LOOP(AMBIENCE), 3, 0.15, 600,
        L(SINE, 1, 4300, DIES(0.04), SWELLS(0.006), PLAYS("000............000............000............000", 0.05))),
    ROW(HUM, "Hum", N_("Hum"), "hum_ _hum drone electric computer server fridge neon", LOOP(AMBIENCE), 2, 0.25, 400,
        L(SINE, 1, 100), L(REED, 0.3, 201), L(RUMBLE, 0.3, 400)),
    ROW(MACHINE, "Machine", N_("Machinery"), "machine factory conveyor generator elevator gears clock", LOOP(AMBIENCE), 2, 0.5, 600,
        L(SINE, 1, 85, DIES(0.3), GLIDES(0.6), PLAYS("0000", 0.5)), L(HISS, 0.4, 1500, DIES(0.08), SHAPE(4), PLAYS(".0.3.0.5", 0.25)), L(SAW, 0.12, 58)),
    ROW(CREAK, "Creak", N_("Creaking"), "creak rope stress", LOOP(AMBIENCE), 5, 0.35, 500,
        L(SAW, 1, 140, DIES(2), SWELLS(0.5), GLIDES(1.6), THROBS(23, 0.9), PLAYS("0.5", 1.2)), L(RUMBLE, 0.08, 160)),
    ROW(SIREN, "Siren", N_("Siren"), "siren alarm alert", LOOP(AMBIENCE), 1.2, 0.4, 1500,
        L(REED, 1, 587, DIES(1.5), SWELLS(0.03), PLAYS("05", 0.6))),
    ROW(SCRAPE, "Scrape", N_("Scraping"), "scrape slide grind", LOOP(MACHINES), 2, 0.5, 1000,
        L(HISS, 1, 850, SHAPE(1.2), THROBS(17, 0.35)), L(POPS, 0.7, 1900, SHAPE(300)), L(RUMBLE, 0.7, 200)),
    ROW(SKID, "Skid", N_("Skidding"), "skid tire tyre", LOOP(MACHINES), 2, 0.4, 1500,
        L(HISS, 1, 1250, SHAPE(30), THROBS(11, 0.4)), L(HISS, 0.6, 1900, SHAPE(24)), L(RUMBLE, 0.2, 500)),
    ROW(CALM_TUNE, "CalmTune", N_("Calm tune"), "calm chill", LOOP(MUSIC), 12.8, 0.4, 600,
        L(SINE, 1, 262, DIES(1.3), SWELLS(0.008), PLAYS("g.j.o.j.l.g.c...h.l.o.l.j.e.b.e.", 0.4)),
        L(SINE, 0.5, 131, DIES(1.5), SWELLS(0.02), PLAYS("07cg07cg9cgl9cgl5ch95ch97bej7bej", 0.4))),
    ROW(LIVELY_TUNE, "LivelyTune", N_("Lively tune"), "arena battle action race dance rock disco boss funk", LOOP(MUSIC), 7.04, 0.5, 600,
        L(REED, 0.5, 220, DIES(0.4), SWELLS(0.005), PLAYS("c.fj.jhfk.kj.f.cf.jm.mjfh.hj.e.a", 0.22)),
        L(SAW, 0.5, 55, DIES(0.3), SWELLS(0.005), PLAYS("cococock8k8k8k8kfrfrfrframamamam", 0.22)),
        L(SINE, 1, 130, DIES(0.2), GLIDES(0.35), PLAYS("0000000000000000", 0.44)),
        L(HISS, 0.3, 7000, DIES(0.07), AT(0.22), SHAPE(1), PLAYS("0000000000000000", 0.44))),

    ROW(ENGINE, "Engine", N_("Petrol engine"), "petrol sport", ENGINE, 1, 0.5, 1800,
        L(SAW, 1, 62, THROBS(31, 0.55)), L(SAW, 0.4, 93), L(RUMBLE, 0.6, 420, THROBS(31, 0.8))),
    ROW(DIESEL, "Diesel", N_("Diesel engine"), "diesel truck tank tractor boat train", ENGINE, 1, 0.55, 2000,
        L(SAW, 1, 44, THROBS(11, 0.7)), L(HISS, 0.4, 1100, SHAPE(3), THROBS(22, 1)), L(RUMBLE, 0.7, 240, THROBS(11, 0.7))),
    ROW(ELECTRIC, "Electric", N_("Electric motor"), "electric motor hover", ENGINE, 1, 0.25, 1000,
        L(SINE, 1, 220), L(REED, 0.35, 661), L(HISS, 0.1, 2400, SHAPE(6))),
    ROW(JET, "Jet", N_("Jet"), "jet turbine thruster plane rocket", ENGINE, 2, 0.5, 2500,
        L(RUMBLE, 1, 500), L(HISS, 0.5, 1800, SHAPE(0.8)), L(SINE, 0.05, 2900)),
};
// clang-format on

const Sound *sound_at(SoundId sound)
{
    return &sounds[sound];
}

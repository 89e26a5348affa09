"""The names of a turtle's parts, for those who cannot see them."""

from turtleking.people.turtles import Colour, Hat, Shell
from turtleking.rules.errors import translatable

PART_NAMES = {
    "colour": {
        Colour.RED: translatable("Red"),
        Colour.BLUE: translatable("Blue"),
        Colour.PURPLE: translatable("Purple"),
        Colour.ORANGE: translatable("Orange"),
        Colour.GREEN: translatable("Green"),
        Colour.PINK: translatable("Pink"),
        Colour.TURQUOISE: translatable("Turquoise"),
        Colour.SAND: translatable("Sand"),
        Colour.INDIGO: translatable("Indigo"),
        Colour.LIME: translatable("Lime"),
        Colour.BROWN: translatable("Brown"),
        Colour.GREY: translatable("Grey"),
    },
    "shell": {
        Shell.PLATES: translatable("Plates"),
        Shell.DOTS: translatable("Dots"),
        Shell.STRIPES: translatable("Stripes"),
        Shell.WAVES: translatable("Waves"),
        Shell.STAR: translatable("Star"),
        Shell.HEART: translatable("Heart"),
    },
    "hat": {
        Hat.NONE: translatable("No hat"),
        Hat.STUDENT: translatable("Student’s cap"),
        Hat.ELF: translatable("Elf’s hat"),
        Hat.VIKING: translatable("Viking helmet"),
        Hat.RAIN: translatable("Sou’wester"),
        Hat.BOW: translatable("Bow"),
        Hat.CAP: translatable("Cap"),
        Hat.TOP: translatable("Top hat"),
        Hat.PARTY: translatable("Party hat"),
        Hat.PIRATE: translatable("Pirate’s hat"),
        Hat.CHEF: translatable("Chef’s hat"),
        Hat.FLOWER: translatable("Flower"),
    },
}

"""The demo's phones: rough targets for an adult male voice."""

from typing import NamedTuple


class Phone(NamedTuple):
    formants: tuple[float, ...]  # F1 to F3 in Hz; a diphthong has two such triples
    seconds: float
    voicing: float = 1.0
    noise: float = 0.0
    noise_peak: float = 0.0  # Hz; 0 sends the noise through the formants
    nasal_zero: float = 0.0  # Hz
    stop: bool = False


VOWELS = {
    "IY": Phone((280, 2250, 2950), 0.10),
    "IH": Phone((400, 1950, 2550), 0.06),
    "EH": Phone((540, 1800, 2480), 0.08),
    "AE": Phone((670, 1700, 2420), 0.11),
    "AA": Phone((720, 1120, 2450), 0.11),
    "AO": Phone((560, 860, 2420), 0.11),
    "AH": Phone((560, 1300, 2420), 0.05),
    "UW": Phone((310, 950, 2250), 0.09),
    "ER": Phone((480, 1350, 1700), 0.10),
    "AY": Phone((720, 1150, 2450, 400, 1950, 2600), 0.14),
    "AW": Phone((720, 1400, 2450, 430, 920, 2350), 0.14),
}
CONSONANTS = {
    "W": Phone((300, 640, 2200), 0.06, 0.5),
    "Y": Phone((260, 2150, 3000), 0.06, 0.5),
    "R": Phone((340, 1080, 1450), 0.06, 0.6),
    "L": Phone((340, 1080, 2850), 0.06, 0.6),
    "M": Phone((260, 1050, 2200), 0.065, 0.5, nasal_zero=900),
    "N": Phone((260, 1500, 2550), 0.055, 0.5, nasal_zero=1700),
    "NG": Phone((260, 2000, 2700), 0.07, 0.5, nasal_zero=3000),
    "F": Phone((340, 1100, 2100), 0.09, 0, 0.04, 7500),
    "V": Phone((240, 1100, 2100), 0.055, 0.25, 0.03, 7500),
    "S": Phone((320, 1400, 2550), 0.105, 0, 0.2, 6000),
    "Z": Phone((240, 1400, 2550), 0.08, 0.25, 0.12, 6000),
    "SH": Phone((300, 1850, 2750), 0.11, 0, 0.22, 3200),
    "HH": Phone((650, 1300, 2450), 0.065, 0, 0.08),
    "P": Phone((400, 1000, 2150), 0.085, 0, 0.1, 1000, stop=True),
    "B": Phone((220, 1000, 2150), 0.065, 0.12, 0.07, 1000, stop=True),
    "T": Phone((400, 1650, 2600), 0.075, 0, 0.18, 4300, stop=True),
    "D": Phone((220, 1650, 2600), 0.055, 0.12, 0.11, 4300, stop=True),
    "K": Phone((300, 1950, 2500), 0.09, 0, 0.18, 2100, stop=True),
    "G": Phone((220, 1950, 2500), 0.07, 0.12, 0.11, 2100, stop=True),
}
PHONES = VOWELS | CONSONANTS | {"SIL": Phone((500, 1500, 2500), 0.12, 0)}

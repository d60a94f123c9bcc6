import pytest

# Rows 1 to 10. By Soil the counts of yes, no are 3,1|2,0|1,3, and by Shade 3,2|3,2.
GARDEN = """\
Plot,Soil,Shade,Water,Sprouts
P1,clay,some,10,yes
P2,clay,some,20,yes
P3,clay,None,30,yes
P4,clay,None,5,no
P5,loam,some,25,yes
P6,loam,None,15,yes
P7,sand,None,2,yes
P8,sand,some,8,no
P9,sand,some,35,no
P10,sand,None,6,no
"""


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_file


@pytest.fixture
def garden(write):
    return write(GARDEN, "garden.csv")

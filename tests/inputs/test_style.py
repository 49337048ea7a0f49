import importlib

import matplotlib

from phonovar.figures import style


def test_the_callers_matplotlib_settings_are_left_alone():
    theirs = {"font.size": 21, "axes.facecolor": "red", "pdf.fonttype": 3}
    with matplotlib.rc_context(theirs):
        importlib.reload(style)
        assert {key: matplotlib.rcParams[key] for key in theirs} == theirs
        figure = style.styled()(style.notice)("text")
        style.save(figure, ["a.png"], "remark", 30)
        assert {key: matplotlib.rcParams[key] for key in theirs} == theirs
    assert figure.axes[0].texts[0].get_fontsize() == 8
    assert figure.axes[0].get_facecolor() == (1, 1, 1, 1)

from xml.etree.ElementTree import fromstring

from annotate.agreement.estimates import Estimate
from annotate.formats.charts import Chart, Series, evenly
from annotate.formats.paper_tables import PaperTable, latex_text

SHARE = Estimate(0.52, 0.451, 0.588, 200)


def test_text_stays_text_in_latex():
    assert latex_text("\\input{x}^^5c 5%\n&_") == (
        r"\textbackslash{}input\{x\}\textasciicircum{}\textasciicircum{}5c 5\% \&\_"
    )
    assert latex_text("雨") == "{[}U+96E8{]}"
    assert latex_text("雨#", keeps_unicode=True) == r"雨\#"


def test_a_table_has_percentages_in_latex_and_plain_numbers_in_csv():
    table = PaperTable("t", "A caption", ["Model", "Accuracy", "p"], [["=A1", SHARE, 0.00002]])
    assert r"=A1 & $52.0$ [$45.1$, $58.8$] & $<0.001$ \\" in table.latex()
    assert table.csv().splitlines() == [
        "\ufeffModel,Accuracy,Accuracy low,Accuracy high,p",
        "'=A1,0.52,0.451,0.588,2e-05",
    ]


def test_text_stays_text_in_a_chart():
    name = "<script>a & b</script>"
    chart = Chart("c", name + "\0", name, evenly([name]), [Series(name, [(0.5, SHARE)])])
    root = fromstring(chart.svg())
    assert not root.findall(".//{*}script")
    assert f"{name}: 52.0%" in root.itertext()


def test_every_category_is_named_at_a_slant_above_the_title_of_the_axis():
    names = [f"no eikyou de {number}" for number in range(13)]
    root = fromstring(Chart("c", "Title", "Axis", evenly(names), [], is_joined=False).svg())
    texts = {one.text: one for one in root.findall("{*}text")}
    assert all(texts[name].get("transform").startswith("rotate(-45") for name in names)
    assert float(texts["Axis"].get("y")) > float(texts[names[0]].get("y")) + 80

"""Judgments as people copy and compile them. The cases and people are fictional."""

import textwrap

RULES = {
    1: "按燈塔之看守，應於日落之前點燈，被告不得以天候晴朗為由而免除。倘怠於點燈，即屬違背職務。",
    2: "按渡船之船長，對於乘客負有保護之義務，不因未收取船資而有不同。是其怠於救助者，仍應負責。",
    3: "按倉庫之保管，以現實占有為必要，僅持有鑰匙而未經點交者，尚難認已開始保管。",
}


def wrapped(text, width=20):
    return "".join(f"{line}\n" for line in textwrap.wrap(text, width))


def judgment(number, court="最高法院"):
    return (
        f"{court}刑事判決　　　110年度台上字第{number}號\n上　訴　人　虛構明\n"
        + wrapped("上列上訴人因瀆職案件，不服虛構之第二審判決，提起上訴，本院判決如下：")
        + "　　主　文\n原判決撤銷。\n　　理　由\n"
        + wrapped("一、原判決認上訴人於109年10月11日未到場，固非無見。")
        + wrapped(f"二、{RULES[number]}原審未察，自有可議。")
        + f"中　華　民　國　110　年　3　月　{number}　日\n　　法　官　虛構公\n"
    )


def header(number):
    return (
        f"裁判字號：最高法院 110 年度台上字第 {number} 號刑事判決\n"
        f"裁判日期：民國 110 年 03 月 0{number} 日\n裁判案由：瀆職\n"
    )


def with_line_numbers(text, style="{:02d} {}\n", page=8):
    numbered = (style.format(at % page + 1, line) for at, line in enumerate(text.splitlines()))
    return "".join(numbered)

"""The line with which a judgment opens, such as 最高法院刑事判決, once its spaces are gone."""

import re

from models_app.gist.text.dates import NUMERAL

COURT = (
    "(?:(?:最高|[臺台福高智懲])[\u4e00-\u9fff]{0,12}?法院(?:[\u4e00-\u9fff]{2}分院)?"
    "|憲法法庭|司法院大法官|公務員懲戒委員會)"
)
# The record of a judgment that was only read out. Many leave their court to the signatures.
RECORD_TITLE = re.compile(rf"(?:{COURT})?[\u4e00-\u9fff]{{0,16}}?宣示(?:判決)?筆錄")
_TITLE = (
    rf"(?:(?:{COURT}|行政法院)[\u4e00-\u9fff()]{{0,16}}?(?<!號)(?:判決|裁定|支付命令|決定)書?"
    rf"|{RECORD_TITLE.pattern})"
)
_NUMBER = rf"{NUMERAL}(?:年度?|度)[^,。年]{{1,10}}?字第?[^,。號]{{1,30}}號"
# Some courts print a stray letter after the number.
TITLE = re.compile(rf"{_TITLE}(?P<number>{_NUMBER}[!-~]{{0,3}})?")

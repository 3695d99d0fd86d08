from tests.formats.word_processors.files import docx, run, text_of

CHINESE = "taiwaneseCountingThousand"


def level(depth, format_name, pattern, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format_name}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def abstract(key, *levels):
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>'


def num(key, abstract_key=90, override=""):
    override = override and f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride>'
    return f'<w:num w:numId="{key}"><w:abstractNumId w:val="{abstract_key}"/>{override}</w:num>'


def listed(key, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'


def paragraph(properties="", content=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def markers(folder, properties, numbering, styles=""):
    body = "".join(map(paragraph, properties))
    return text_of(folder, docx(body, numbering, styles)).body.splitlines()


def test_a_circled_number_stays_apart_from_an_amount(tmp_path):
    numbering = abstract(90, level(0, "decimalEnclosedCircle", "%1")) + num(91)
    body = paragraph(listed(91), run("100萬元")) * 2
    assert text_of(tmp_path, docx(body, numbering)).body == "①100萬元\n②100萬元\n"


def test_lists_count_on_until_an_override_starts_them_again(tmp_path):
    numbering = (
        abstract(90, level(0, CHINESE, "%1、"))
        + num(91, override='<w:startOverride w:val="5"/>')
        + num(92)
        + num(93, override='<w:startOverride w:val="1"/>')
        + num(94, override=level(0, "upperLetter", "(%1)"))
    )
    found = markers(tmp_path, map(listed, (91, 91, 92, 93, 93, 94, 0, 404)), numbering)
    assert found == ["五、", "六、", "七、", "一、", "二、", "(C)", "", ""]


def test_levels_restart_and_show_each_other_as_they_are_defined(tmp_path):
    levels = (
        level(0, CHINESE, "%1、"),
        level(1, "decimal", "%1.%2", "<w:isLgl/>"),
        level(2, "decimalEnclosedParen", "%3", '<w:lvlRestart w:val="0"/>'),
    )
    properties = (listed(91, depth) for depth in (1, 2, 0, 1, 2))
    found = markers(tmp_path, properties, abstract(90, *levels) + num(91))
    assert found == ["1.1", "⑴", "二、", "2.1", "⑵"]


def test_styles_number_through_their_parents_and_through_list_styles(tmp_path):
    levels = level(0, CHINESE, "%1、"), level(1, CHINESE, "(%2)", '<w:pStyle w:val="Lower"/>')
    linked = abstract(95, '<w:numStyleLink w:val="List"/>')
    styles = "".join(
        f'<w:style w:styleId="{key}">{content}</w:style>'
        for key, content in {
            "Top": '<w:pPr><w:numPr><w:numId w:val="96"/></w:numPr></w:pPr>',
            "Child": '<w:basedOn w:val="Top"/>',
            "Lower": '<w:basedOn w:val="Child"/>',
            "List": f"<w:pPr>{listed(91)}</w:pPr>",
            "Loop": '<w:basedOn w:val="Loop"/>',
        }.items()
    )
    properties = [f'<w:pStyle w:val="{key}"/>' for key in ("Top", "Lower", "Child", "Loop")]
    numbering = abstract(90, *levels) + linked + num(91) + num(96, 95)
    found = markers(tmp_path, [*properties, properties[0] + listed(0)], numbering, styles)
    assert found == ["一、", "(一)", "二、", "", ""]


def test_a_deleted_paragraph_takes_no_number(tmp_path):
    kept, deleted = listed(91), listed(91) + "<w:rPr><w:del/></w:rPr>"
    numbering = abstract(90, level(0, CHINESE, "%1、")) + num(91)
    assert markers(tmp_path, [kept, deleted, kept], numbering) == ["一、", "二、"]


def test_notes_text_boxes_symbols_and_controls_are_read_once(tmp_path):
    box = f"<w:txbxContent>{paragraph(content=run('框內'))}</w:txbxContent>"
    content = (
        f'{run("前")}<w:r><w:footnoteReference w:id="7"/></w:r><w:r><mc:AlternateContent>'
        f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        '</mc:AlternateContent></w:r><w:r><w:sym w:font="Wingdings" w:char="F082"/></w:r>'
        '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>eq \\o\\ac(○,</w:instrText></w:r>'
        '<w:r><w:instrText>12)</w:instrText><w:fldChar w:fldCharType="end"/></w:r>'
        f'{run("後")}<w:r><w:endnoteReference w:id="7"/></w:r>'
    )
    cell = (
        f"<w:sdt><w:sdtContent><w:tc>{paragraph(content=run('格'))}</w:tc></w:sdtContent></w:sdt>"
    )
    notes = {
        f"{kind}s": f'<w:{kind} w:id="7">{paragraph(content=run(text))}</w:{kind}>'
        for kind, text in (("footnote", "腳註"), ("endnote", "尾註"))
    }
    body = paragraph(content=content) + f"<w:tbl><w:tr>{cell * 2}</w:tr></w:tbl>"
    found = text_of(tmp_path, docx(body, **notes))
    assert found.body == "前[1]②⑫後[i]\n框內\n│格│格│\n"
    assert found.notes == {"[1]": "腳註", "[i]": "尾註"}

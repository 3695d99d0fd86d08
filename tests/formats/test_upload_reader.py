"""The reader that a task gets if it names none. The texts are made up."""

from annotate.formats.doubts import survey_upload
from annotate.formats.upload_reader import UploadReader
from models_app.progress import silent
from tests.formats.samples import read

READER = UploadReader(["spam", "ham"])


def test_labels_come_with_their_annotators_and_unknown_ones_are_named(tmp_path):
    table = (
        "id,text,annotator,label\n1,Win now,ann,Spam.\n1,Win now,bo,ham\n2,Hello,,\n3,Hi,bo,egg\n"
    )
    rows, [problem] = read(READER.read, tmp_path, table, "in.csv")
    answers = [[(one.mark.annotator, one.label) for one in row.answers] for row in rows]
    assert answers == [[("ann", "spam")], [("bo", "ham")], []]
    assert str(problem) == 'in.csv:5: the label "egg" is unknown. Write one of: spam, ham.'


def test_labels_in_a_column_that_would_not_be_read_raise_a_doubt(tmp_path):
    (path := tmp_path / "in.csv").write_text("text,sort\nWin now,spam\nHello,ham\n")
    found = survey_upload(READER, [(path, "in.csv")], {}, silent)
    assert [one.column for one in found.doubts] == ["sort"]

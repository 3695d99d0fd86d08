"""Short ways for a test to send each kind of decision."""

from dataclasses import replace

from annotate.actions.decisions.submit_decision import submit_decision


def label_item(member, submission, label):
    return submit_decision(member, replace(submission, label=label))


def approve_gist(member, submission, spans):
    return submit_decision(member, replace(submission, spans=spans))


def send_recut(member, submission, cause, effect):
    extras = {"cause": cause, "effect": effect}
    return submit_decision(member, replace(submission, action="recut", extras=extras))


def skip_item(member, submission):
    return submit_decision(member, replace(submission, action="skip"))


def undo_decision(member, submission):
    return submit_decision(member, replace(submission, action="undo"))


def withdraw_answer(member, submission):
    return submit_decision(member, replace(submission, action="withdraw"))

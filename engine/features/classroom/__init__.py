"""A teacher's classes: their hand-ins, their marks and what is exported of those.

Another feature may await this one's `rosters`. While any class is saved, the small saves have an
item whose name begins `classes/`.
"""

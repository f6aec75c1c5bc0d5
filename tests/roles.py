"""Who may use each action. It is written by hand from the docs, so that it can disagree with the code."""

KEEPERS, ITS_PLAYER, EVERY_MEMBER = "keepers", "its player, and keepers", "every member"

ON_A_CHARACTER = {
    # Judgments, rewards, and the figures that only a keeper edits once a character is in play.
    KEEPERS: """
        reward-san regain-order act-against shift-trait set-disorder end-effect recover-sanity lose-humanity develop
        set-bout minor-action defend confirm-death leave-fight roll-initiative forget-extra duplicate hand-tome
        state-cost complicate-wound
    """,
    ITS_PLAYER: """
        skill-check combined-roll opposed-roll resistance roll long-search diagnose-or-stabilise
        san-check lose-san state-shift change-state trait-test act-normal
        move-up end-turn set-stance attack ready-weapon reload clear-jam get-up break-free
        buy-extra intimidate no-mind
        wound stay-up first-aid week-of-healing psychoanalysis deep-therapy rehabilitate
        give-medical-care give-psychoanalysis give-deep-therapy give-therapy
        observe detect-lie analyse-mind hypnotise reprogram cure-disorder study-subject read-corpse cast-spell study
        pool-roll resisted-roll extended-roll take-damage mark-health weapon-attack reload-weapon spend-experience
        sanity-loss rationalize place-dot resist-derangement treat-derangement degeneration
        give take
        roll-characteristics set-age choose-occupation enter-play
        edit adjust reveal-passage set-portrait delete-character
    """,
    EVERY_MEMBER: "claim",
}
ON_A_CAMPAIGN = {
    KEEPERS: """
        group-skill-check group-san-check group-pool-roll group-sanity-loss reveal save-horror forget-horror
        set-scene show-players take-down
        edit-rulebook roll-table
        start-fight join-fight next-turn set-pace end-fight
        go-on dismiss-due
        advance-clock next-morning end-scene start-session edit-session end-session downtime
        import-journal
        restore-character configure set-role remove-member delete-campaign restore-campaign
    """,
    # A player's use of the journal's actions is for their own entries.
    EVERY_MEMBER: """
        roll join create-character import-characters random-character copy-character
        add-note edit-note remove-note pass-note
        write-entry edit-entry share-entry add-picture remove-picture delete-entry restore-entry reveal-secret
    """,
}

# By whether it is on a character, and its slug.
WHO_MAY = {
    (on_character, slug): who
    for on_character, listed in ((True, ON_A_CHARACTER), (False, ON_A_CAMPAIGN))
    for who, slugs in listed.items()
    for slug in slugs.split()
}

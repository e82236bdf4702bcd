; animscript has no tree-sitter grammar, but Rust's parser finds its words, numbers, texts and
; comments. A name that is spelt like a keyword is coloured as one.

; The tests of `src/syntax/words` write these lists.
([(identifier) (type_identifier) (field_identifier) (shorthand_field_identifier)] @keyword
  (#any-of? @keyword
    "actor" "anim" "clip" "curve" "import" "let" "mark" "prop" "and" "at" "base" "break" "choose"
    "default" "else" "emit" "for" "forever" "fork" "forward" "if" "loop" "not" "or" "parallel"
    "play" "punch" "race" "release" "reset" "return" "reverse" "run" "set" "shake" "signal" "skip"
    "spring" "states" "toggle" "tween" "until" "wait" "weight" "when" "with" "on" "rhai"))

([(identifier) (type_identifier) (field_identifier) (shorthand_field_identifier)] @attribute
  (#any-of? @attribute
    "additive" "by" "damping" "delay" "ease" "fade" "final" "from" "hold" "in" "over" "pingpong"
    "queued" "random" "rate" "realtime" "round" "shortest" "slot" "speed" "stagger" "steeper"
    "stiffness" "timeout" "to" "track" "via"))
; End of the lists.

["break" "default" "else" "fn" "for" "if" "in" "let" "loop" "return" "while"] @keyword
["true" "false" (self)] @constant.builtin
[(integer_literal) (float_literal)] @constant.numeric
(string_literal) @string
[(line_comment) (block_comment)] @comment

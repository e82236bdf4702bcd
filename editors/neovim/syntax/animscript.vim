" No word of the language is reserved, so a name that is spelt like a keyword is coloured as one.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
" The tests of `src/syntax/words` write these lists.
syntax keyword animscriptDeclaration actor anim clip curve import let mark prop
syntax keyword animscriptStatement and at base break choose default else emit for forever fork
syntax keyword animscriptStatement forward if loop not or parallel play punch race release reset
syntax keyword animscriptStatement return reverse run set shake signal skip spring states toggle
syntax keyword animscriptStatement tween until wait weight when with
syntax keyword animscriptModifier additive by damping delay ease fade final from hold in over
syntax keyword animscriptModifier pingpong queued random rate realtime round shortest slot speed
syntax keyword animscriptModifier stagger steeper stiffness timeout to track via
syntax keyword animscriptConstant true false self
syntax match animscriptHook /\v<(rhai|on\s+(start|finish|cancel|loop))>/
      \ nextgroup=animscriptRhai skipwhite skipempty
" End of the lists.
syntax match animscriptNumber /\v(<\d+(\.\d+)?|\.@1<!\.\d+)(e[-+]?\d+)?(m?s)?>/
syntax match animscriptColor /#\x\+\>/
syntax region animscriptText start=/"/ skip=/\\./ end=/"\|$/
syntax match animscriptComment "//.*" contains=@Spell
syntax region animscriptComment start="/\*" end="\*/" contains=@Spell

syntax case match
syntax region animscriptRhai start=/{/ end=/}/ contained
      \ contains=animscriptRhai,animscriptRhaiKeyword,animscriptRhaiText,animscriptText,animscriptNumber,animscriptComment
syntax keyword animscriptRhaiKeyword contained break catch const continue do else false fn for if in
syntax keyword animscriptRhaiKeyword contained let loop return switch throw true try until while
syntax region animscriptRhaiText start=/`/ end=/`/ contained
syntax match animscriptRhaiText /\v'(\\[^']*|\\'|[^'])'/ contained
syntax sync fromstart

highlight default link animscriptDeclaration Type
highlight default link animscriptStatement Statement
highlight default link animscriptHook Statement
highlight default link animscriptModifier Special
highlight default link animscriptConstant Constant
highlight default link animscriptNumber Number
highlight default link animscriptColor Constant
highlight default link animscriptText String
highlight default link animscriptComment Comment
highlight default link animscriptRhaiKeyword Keyword
highlight default link animscriptRhaiText String

let b:current_syntax = "animscript"

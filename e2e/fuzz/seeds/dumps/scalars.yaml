a: plain text that
  goes on

  and on
b: 'it''s
  folded'
c: "tab\there \
  \ and \u00e9"
d: |
  one

    two
e:
- - 10m
  - -1.5
- f:x: {}
  "g": []
  h:

- id: soul-validate
  name: soul validate
  description: Check SOUL.md, IDENTITY.md and the documents that soul's settings name. Needs soul on PATH.
  entry: soul validate
  language: system
  # The settings decide which files count and in which role, so soul picks them.
  pass_filenames: false
  files: '(\.(md|markdown|txt|ya?ml)|mono-agent\.config\.json)$'

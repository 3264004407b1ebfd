soul_identity_doc:
  enabled: true

repo:
  namespace: teff
  api: v2.0

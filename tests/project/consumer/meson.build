# A user's project, with weft in its subprojects folder.
project('consumer', 'c')

subproject('weft')
executable('cloth', 'cloth.c', dependencies: dependency('weft'))
executable('scene', 'scene.c', dependencies: dependency('weft-scene'))

examples = {'cloth': weft_dep, 'rope': weft_dep}
if get_option('scene')
  examples += {'scene': weft_scene_dep}
endif

foreach name, library : examples
  executable(name, name + '.c', c_args: strict_args, dependencies: library)
endforeach

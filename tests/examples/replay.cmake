# The heat equation's answer at the two times is 0.983274 and 0.499194, which the scheme meets to within 5e-6.
if(TARGET replay)
  string(CONCAT lines " 20 steps: t 0.001709, middle 0.983279, exact 0.983274, bits 0x1.f7704d5d80748p-1\n"
                      "442 steps: t 0.070394, middle 0.499197, exact 0.499194, bits 0x1.ff2d627accfe7p-2\n")
  add_pinned_test(example_replay "${lines}" replay)
endif()

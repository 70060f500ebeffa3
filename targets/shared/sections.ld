SECTIONS {
  .text : {
    KEEP(*(.boot))
    *(.text*) *(.rodata*) *(.srodata*)
    . = ALIGN(4);
  } > FLASH

  .data : ALIGN(4) {
    data_begin = .;
    *(.data*) *(.sdata*)
    . = ALIGN(4);
    data_end = .;
  } > RAM AT > FLASH
  data_image = LOADADDR(.data);

  .bss (NOLOAD) : ALIGN(4) {
    bss_begin = .;
    *(.bss*) *(.sbss*) *(COMMON)
    . = ALIGN(4);
    bss_end = .;
  } > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);

  .init_array : { KEEP(*(.init_array*)) } > FLASH
  ASSERT(SIZEOF(.init_array) == 0, "this start-up code runs no static constructors")
}

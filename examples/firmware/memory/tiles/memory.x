/* As much memory as the ATmega128 in each of the Playware paper's tiles. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 128K
  RAM   : ORIGIN = 0x20000000, LENGTH = 4K
}

/* The game saves nothing. */
_flash_end = ORIGIN(FLASH) + LENGTH(FLASH);
_saves_start = _flash_end;

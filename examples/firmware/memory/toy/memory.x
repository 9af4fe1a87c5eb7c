/* As much memory as a small Cortex-M has. The last ten pages of flash, of 512 bytes, hold the saves. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 59K
  SAVES : ORIGIN = 59K, LENGTH = 5K
  RAM   : ORIGIN = 0x20000000, LENGTH = 8K
}

_saves_start = ORIGIN(SAVES);
_flash_end = ORIGIN(SAVES) + LENGTH(SAVES);

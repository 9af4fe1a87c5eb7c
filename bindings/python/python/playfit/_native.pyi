from typing import final

@final
class Native:
    def call(self, request: bytes) -> str: ...

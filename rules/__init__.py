"""The games, as pure functions: sheets, an action and dice in; new sheets and a result out."""

-- Has mana come back twice as fast. The more of it is missing, the harder it is to begin.

local tell = require("common.tell")

meditation = {}

local AT_PEACE, ARMED, FAILED, TRANCE = 33492, 33493, 33494, 33495
local SOUND = 0xF9

---@param user integer
---@return number? seconds
function meditation.on_use(user)
    local stats = assert(mobile.stats(user))
    local missing = stats.mana_max - stats.mana
    local message = missing <= 0 and AT_PEACE or combat.weapon(user).skill ~= "wrestling" and ARMED
    if message then
        tell(user, message)
        return 1
    end
    local percent = 50 + 2 * (mobile.skill(user, SkillType.Meditation).value - missing)
    local is_calm = math.random(100) <= percent
    if is_calm then
        skill.check(user, SkillType.Meditation, 0, 100)
        mobile.set_meditating(user, true)
        mobile.play_sound(user, SOUND)
    end
    tell(user, is_calm and TRANCE or FAILED)
end

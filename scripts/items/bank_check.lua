-- A check: used in its owner's open bank box, it turns into coins.

local tell = require("common.tell")

bank_check = {}

local CASHED, BOX_FULL, NOT_IN_BOX, REST_STAYS = 31923, 31928, 31933, 31934

---@param serial integer
---@param user integer
function bank_check.on_use(serial, user)
    local worth = bank.worth(serial)
    local result = bank.cash(user, serial)
    if result == BankResultType.Ok then
        local rest = bank.worth(serial)
        tell(user, CASHED, worth - rest)
        if rest > 0 then
            tell(user, REST_STAYS, rest)
        end
    else
        tell(user, result == BankResultType.BankFull and BOX_FULL or NOT_IN_BOX)
    end
    return true
end

-- A service: the bank counter. The server moves the gold, all or nothing; this listens and answers.

local speech = require("common.speech")

local banking = {}

local RANGE = 12
local OPEN_BOX = 3006105
local NO_CRIMINALS, BALANCE, WITHDRAWN, DEPOSITED, CHECK_WRITTEN = 31920, 31921, 31922, 31923, 31924
local CANNOT = 31932
local REFUSALS = {
    [BankResultType.NotEnoughGold] = 31925,
    [BankResultType.TooMuch] = 31926,
    [BankResultType.BackpackFull] = 31927,
    [BankResultType.BankFull] = 31928,
    [BankResultType.CheckTooSmall] = 31929,
    [BankResultType.CheckTooBig] = 31930,
    [BankResultType.BadAmount] = 31931,
}

---@param serial integer
---@param result integer A BankResultType.
---@param success integer The message if all went well.
---@param amount integer
local function report(serial, result, success, amount)
    local message = result == BankResultType.Ok and success or REFUSALS[result] or CANNOT
    npc.say(serial, localization.get(message, amount))
end

---@param serial integer
---@param player integer
---@return boolean
local function turns_away(serial, player)
    local is_criminal = mobile.criminal(player)
    if is_criminal then
        npc.say(serial, localization.get(NO_CRIMINALS))
    end
    return is_criminal
end

---@param serial integer
---@param player integer
local function open_box(serial, player)
    if not bank.open(player) then
        npc.say(serial, localization.get(CANNOT))
    end
end

---@param serial integer
---@param player integer
local function tell_balance(serial, player)
    npc.say(serial, localization.get(BALANCE, bank.balance(player)))
end

---What a line asks for, if anything. The amount is its first run of digits.
---@param text string
---@param keywords integer[]
---@return fun(serial: integer, player: integer)?
local function request_in(text, keywords)
    local amount = math.tointeger(tonumber(text:match("%d+") or "0")) or math.maxinteger
    local function with_amount(operation, success)
        return function(serial, player)
            report(serial, operation(player, amount), success, amount)
        end
    end
    if amount > 0 and speech.has(keywords, SpeechKeywordType.Withdraw) then
        return with_amount(bank.withdraw, WITHDRAWN)
    elseif amount > 0 and speech.says(text, "deposit") then
        return with_amount(bank.deposit, DEPOSITED)
    elseif speech.has(keywords, SpeechKeywordType.Balance) then
        return tell_balance
    elseif amount > 0 and speech.has(keywords, SpeechKeywordType.Check) then
        return with_amount(bank.check, CHECK_WRITTEN)
    elseif speech.has(keywords, SpeechKeywordType.Bank) then
        return open_box
    end
end

---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
---@return boolean
function banking.on_speech(serial, speaker, text, keywords)
    local serve = speech.is_within(serial, speaker, RANGE) and request_in(text, keywords)
    if not serve or not bank.attend(speaker) then
        return false
    end
    if not turns_away(serial, speaker) then
        serve(serial, speaker)
    end
    return true
end

---@param serial integer
---@param giver integer
---@param dropped integer
---@return boolean
function banking.on_drag_drop(serial, giver, dropped)
    if not turns_away(serial, giver) then
        local worth = math.max(bank.worth(dropped), item.amount(dropped) or 0)
        report(serial, bank.deposit_item(giver, dropped), DEPOSITED, worth)
    end
    return true
end

---@param _ integer
---@param player integer
---@return MenuItem[]
function banking.on_context_menu(_, player)
    return mobile.is_dead(player) and {} or { { id = "bank", cliloc = OPEN_BOX, range = RANGE } }
end

---@param serial integer
---@param player integer
---@param id boolean|number|string
---@return boolean
function banking.on_context_menu_select(serial, player, id)
    if id == "bank" and not turns_away(serial, player) then
        open_box(serial, player)
    end
    return id == "bank"
end

return banking

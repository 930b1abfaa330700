package metadata

import "strings"

// monthNames holds each month's names and short forms, as fold leaves them, in
// English, German, Turkish, French, Spanish, Portuguese, Italian, Dutch, the
// Nordic languages, Polish, Russian and Indonesian.
var monthNames = [12]wordSet{
	" january jan januar jänner ocak oca janvier janv enero ene janeiro gennaio gen januari stycznia января янв ",
	" february feb februar şubat şub février fevrier févr fév febrero fevereiro fev febbraio februari lutego февраля фев ",
	" march mar märz mär maerz mrz mart mars marzo março maart mrt marts marca марта maret ",
	" april apr nisan nis avril avr abril abr aprile kwietnia апреля апр ",
	" may mai mayis mayo maio maggio mag mei maj maja мая ",
	" june jun juni haziran haz juin junio junho giugno giu czerwca июня ",
	" july jul juli temmuz tem juillet juil julio julho luglio lug lipca июля ",
	" august aug ağustos ağu août aout agosto ago augustus augusti sierpnia августа авг agustus ",
	" september sep sept eylül eyl septembre septiembre setembro set settembre września сентября сен ",
	" october oct oktober okt ekim eki octobre octubre outubro ottobre ott października октября окт ",
	" november nov kasim kas novembre noviembre novembro listopada ноября ноя ",
	" december dec dezember dez aralik ara décembre decembre déc diciembre dic dezembro dicembre desember grudnia декабря дек ", //nolint:misspell // not English
}

// monthOf returns the month, from 1, that word names.
func monthOf(word string) (month int, ok bool) {
	word = fold(strings.TrimRight(word, ".,"))
	for i, names := range monthNames {
		if names.has(word) {
			return i + 1, true
		}
	}
	return 0, false
}
